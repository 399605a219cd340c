// The tabs for the world and the view.
#include "viewer/panel/parts.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <welkin/biome.h>
#include <welkin/climate.h>

namespace {

constexpr double HOUR_US = 3600.0 * WLK_SECOND;
constexpr std::array<const char *, 12> MONTHS = {"January", "February", "March",     "April",   "May",      "June",
                                                 "July",    "August",   "September", "October", "November", "December"};

void move_time(const scope &now, double hours) {
    viewer_set_time(now.owner, now.outlook.time + std::llround(hours * HOUR_US));
}

void settle_on_release(const scope &now) {
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        viewer_settle(now.owner);
    }
}

void draw_time(const scope &now) {
    const local_time local = local_time_at(now, now.outlook.time);
    auto hour = static_cast<float>(local.hour);
    const std::string clock = clock_text(now, now.outlook.time);
    if (ImGui::SliderFloat("Time", &hour, 0, 23.999f, clock.c_str(),
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        move_time(now, hour - local.hour);
    }
    settle_on_release(now);
    int day = local.day_of_year;
    const std::string date = std::to_string(local.day) + " " + MONTHS.at(static_cast<size_t>(local.month - 1)) + " " +
                             std::to_string(local.year);
    if (ImGui::SliderInt("Date", &day, 0, 364, date.c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        move_time(now, 24.0 * (day - local.day_of_year));
    }
    settle_on_release(now);
    auto pace = static_cast<float>(setting_number(now, "clock.scale"));
    if (ImGui::SliderFloat("Pace", &pace, 0, 10000, "x%.0f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
        viewer_set_pace(now.owner, pace);
    }
    draw_setting(now, "place.latitude_deg", "Latitude");
    draw_setting(now, "place.longitude_deg", "Longitude");
    draw_setting(now, "terrain.kind", "Terrain");
}

void offer_sources(const scope &now, wlk_source source, const char *kind,
                   const char *(*name_at)(const wlk_world *world, uint32_t index)) {
    for (uint32_t i = 0; name_at(now.sight.world, i) != nullptr; i++) {
        const std::string name = name_at(now.sight.world, i);
        if (ImGui::Selectable((kind + name).c_str())) {
            viewer_choose_source(now.owner, source, name.c_str());
        }
    }
}

std::string source_text(const scope &now) {
    if (now.outlook.source == WLK_SOURCE_RECORD) {
        return "the record";
    }
    const bool is_biome = now.outlook.source == WLK_SOURCE_BIOME;
    std::array<char, WLK_SETTING_TEXT_BYTES> name = {};
    (void)wlk_settings_get(wlk_world_settings(now.sight.world), is_biome ? "weather.biome" : "weather.climate",
                           name.data());
    return std::string(is_biome ? "biome: " : "climate: ") + name.data();
}

void draw_source(const scope &now) {
    if (ImGui::BeginCombo("Source", source_text(now).c_str(), ImGuiComboFlags_HeightLarge)) {
        offer_sources(now, WLK_SOURCE_CLIMATE, "climate: ", wlk_climate_name);
        offer_sources(now, WLK_SOURCE_BIOME, "biome: ", wlk_biome_name);
        if (ImGui::Selectable("the record")) {
            viewer_choose_source(now.owner, WLK_SOURCE_RECORD, nullptr);
        }
        ImGui::EndCombo();
    }
    if (ImGui::BeginCombo("Forced", now.outlook.forced != 0 ? now.outlook.preset : "nothing",
                          ImGuiComboFlags_HeightLarge)) {
        if (ImGui::Selectable("nothing")) {
            viewer_force(now.owner, nullptr);
        }
        for (uint32_t i = 0; wlk_preset_name(now.sight.world, i) != nullptr; i++) {
            const std::string name = wlk_preset_name(now.sight.world, i);
            if (ImGui::Selectable(name.c_str())) {
                viewer_force(now.owner, name.c_str());
            }
        }
        ImGui::EndCombo();
    }
}

template <typename choice> void draw_buttons(choice &chosen, const char *const *names, size_t count) {
    const float width =
        (ImGui::GetContentRegionAvail().x - 2.0f * static_cast<float>(count - 1)) / static_cast<float>(count);
    for (size_t i = 0; i < count; i++) {
        const bool is_chosen = static_cast<size_t>(chosen) == i;
        if (i > 0) {
            ImGui::SameLine(0, 2);
        }
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(is_chosen ? ImGuiCol_ButtonActive : ImGuiCol_FrameBg));
        if (ImGui::Button(names[i], {width, 0})) {
            chosen = static_cast<choice>(i);
        }
        ImGui::PopStyleColor();
    }
}

template <typename choice> void draw_combo(const char *label, choice &chosen, const char *const *names, int count) {
    auto index = static_cast<int>(chosen);
    if (ImGui::Combo(label, &index, names, count)) {
        chosen = static_cast<choice>(index);
    }
}

} // namespace

local_time local_time_at(const scope &now, wlk_time time) {
    std::array<char, WLK_TIME_TEXT_BYTES> text = {};
    const wlk_time shifted = time + std::llround(now.place.utc_offset_h * HOUR_US);
    wlk_time new_year = shifted;
    if (wlk_time_format(shifted, text.data()) != WLK_OK ||
        wlk_time_parse((std::string(text.data(), 4) + "-01-01").c_str(), 0, &new_year) != WLK_OK) {
        return {1, 1, 1, 0, 0};
    }
    const auto number_at = [&](size_t place) { return static_cast<int>(std::strtol(&text.at(place), nullptr, 10)); };
    const double hours = static_cast<double>(shifted - new_year) / HOUR_US;
    return {number_at(0), number_at(5), number_at(8), static_cast<int>(hours / 24), std::fmod(hours, 24)};
}

std::string clock_text(const scope &now, wlk_time time) {
    const auto minutes = static_cast<int>(60 * local_time_at(now, time).hour + 1e-6);
    std::array<char, 32> text = {};
    (void)std::snprintf(text.data(), text.size(), "%02d:%02d", minutes / 60, minutes % 60);
    return text.data();
}

void world_tab::draw_weather(const scope &now) {
    draw_source(now);
    if (ImGui::InputTextWithHint("METAR", "A report, or a file's path", report.data(), report.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        viewer_take(now.owner, report.data());
    }
    draw_setting(now, "weather.cloud_cover", "Cover");
    draw_setting(now, "weather.cloud_base_m", "Cloud base");
    draw_setting(now, "weather.wind_speed_ms", "Wind");
}

void world_tab::draw(const scope &now) {
    draw_time(now);
    ImGui::Separator();
    draw_weather(now);
    ImGui::Separator();
    ImGui::TextDisabled("A click on the picture makes");
    draw_buttons(now.choices.tool, VIEWER_TOOLS, TOOL_COUNT);
    if (ImGui::CollapsingHeader("Forecast", ImGuiTreeNodeFlags_DefaultOpen)) {
        forecast.draw(now);
    }
    if (ImGui::CollapsingHeader("Radar", ImGuiTreeNodeFlags_DefaultOpen)) {
        radar.draw(now);
    }
}

void draw_view_tab(const scope &now) {
    viewer_choices &choices = now.choices;
    ImGui::TextDisabled("The camera");
    draw_buttons(choices.mode, MODE_CHOICES, MODE_COUNT);
    ImGui::Text("--eye %.0f,%.1f,%.0f, heading %.0f\xc2\xb0", now.sight.eye.x, now.sight.above_ground_m,
                now.sight.eye.z, now.sight.heading_deg);
    draw_setting(now, "camera.exposure_ev", "Exposure");
    ImGui::Separator();
    draw_combo("Quality", choices.quality, QUALITY_CHOICES, QUALITY_COUNT);
    auto percent = static_cast<int>(std::lround(100 * choices.resolution));
    if (ImGui::SliderInt("Resolution", &percent, 0, 100, percent > 0 ? "%d%%" : "auto", ImGuiSliderFlags_AlwaysClamp)) {
        choices.resolution = percent / 100.0;
    }
    draw_combo("Layer", choices.layer, LAYER_CHOICES, LAYER_COUNT);
    ImGui::Checkbox("A grid of metres, the horizon and the sun", &choices.shows_grid);
    ImGui::Checkbox("The overlay (X)", &choices.shows_overlay);
    ImGui::Checkbox("The keys (H)", &choices.shows_keys);
    ImGui::Separator();
    const auto offer = [&](const char *label, void (*save)(viewer *)) {
        if (ImGui::Button(label, {-1, 0})) {
            save(now.owner);
        }
    };
    offer("Save a screenshot (F2)", viewer_save_picture);
    offer("Save the world (F3)", viewer_save_world);
    offer("Save this as a scene (F4)", viewer_save_scene);
    ImGui::TextWrapped("Drop an elevation model, a weather file, a mesh, a scene or a save on the window to open it.");
}
