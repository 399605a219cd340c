#include "weather/record/play.h"

#include "base/maths.h"
#include "weather/blend.h"
#include "weather/record/infer.h"
#include "weather/record/timing.h"

#include <string.h>

static void move_to(wlk_player *player, const wlk_place *place) {
    const wlk_place *was = &player->place;
    if (was->latitude_deg != place->latitude_deg || was->longitude_deg != place->longitude_deg ||
        was->elevation_m != place->elevation_m || was->utc_offset_h != place->utc_offset_h) {
        player->place = *place;
        memset(player->rows, 0, sizeof player->rows);
    }
}

// By value, since round New Year the next row may take this one's slot.
static wlk_cached_row row_at(wlk_player *player, const wlk_rows *rows, int32_t index) {
    const uint32_t row = wlk_rows_row(rows, index);
    wlk_cached_row *slot = &player->rows[row % WLK_CACHED_ROWS];
    if (!slot->preset || slot->row != row) {
        slot->row = row;
        wlk_rows_weather(rows, row, &player->place, &slot->weather);
        slot->preset = wlk_nearest_preset(&player->presets, &slot->weather);
    }
    return *slot;
}

static void play_spot(wlk_player *player, const wlk_rows *rows, wlk_spot spot, wlk_regional *answer) {
    const wlk_cached_row from = row_at(player, rows, spot.index);
    const wlk_cached_row to = spot.share > 0 ? row_at(player, rows, spot.index + 1) : from;
    wlk_weather_blend(&from.weather, &to.weather, spot.share, &answer->weather);
    answer->weather.precipitation_mm_h = wlk_rows_flux(rows, WLK_RECORD_PRECIPITATION_MM_H, spot);
    answer->shortwave_w_m2 = wlk_rows_flux(rows, WLK_RECORD_SHORTWAVE_W_M2, spot);
    answer->longwave_w_m2 = wlk_rows_flux(rows, WLK_RECORD_LONGWAVE_W_M2, spot);
    answer->preset = to.preset;
    answer->progress = from.preset == to.preset ? 1 : spot.share;
}

void wlk_play(wlk_player *player, const wlk_rows *rows, const wlk_place *place, wlk_time calendar,
              wlk_regional *answer) {
    if (player->presets.count == 0) {
        wlk_likenesses_make(&player->presets);
    }
    move_to(player, place);
    const wlk_playhead head = wlk_rows_playhead(rows, calendar, wlk_rows_offset(rows, place));
    play_spot(player, rows, head.spot, answer);
    if (head.fade > 0) {
        wlk_regional fading;
        play_spot(player, rows, head.fading, &fading);
        wlk_weather_blend(&answer->weather, &fading.weather, head.fade, &answer->weather);
        answer->shortwave_w_m2 = wlk_lerpf(answer->shortwave_w_m2, fading.shortwave_w_m2, head.fade);
        answer->longwave_w_m2 = wlk_lerpf(answer->longwave_w_m2, fading.longwave_w_m2, head.fade);
        answer->preset = wlk_nearest_preset(&player->presets, &answer->weather);
        answer->progress = 1;
    }
}
