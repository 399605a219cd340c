// The panel's parts, and what they remember between frames.
#ifndef APP_VIEWER_PANEL_PARTS_HPP
#define APP_VIEWER_PANEL_PARTS_HPP

#include "viewer/controls.h"

#include <array>
#include <imgui.h>
#include <map>
#include <string>
#include <vector>
#include <welkin/storms.h>

// One frame's view of the viewer.
struct scope {
    viewer *owner;
    viewer_choices &choices;
    viewer_sight sight;
    wlk_weather weather;
    wlk_outlook outlook;
    wlk_place place;
};

// Tells when something that is slow to find should be found again.
class staleness {
  public:
    bool is_due(const scope &now, double every_s) {
        const bool is_old = now.sight.changes != changes || ImGui::GetTime() - found_s >= every_s;
        if (is_old) {
            changes = now.sight.changes;
            found_s = ImGui::GetTime();
        }
        return is_old;
    }

  private:
    uint64_t changes = UINT64_MAX;
    double found_s = 0;
};

// The standard time at the place.
struct local_time {
    int year, month, day, day_of_year;
    double hour;
};

local_time local_time_at(const scope &now, wlk_time time);
std::string clock_text(const scope &now, wlk_time time);
double setting_number(const scope &now, const char *name);

// In sizes of the font, so that it suits any display.
inline float ems(float count) {
    return count * ImGui::GetFontSize();
}

class forecast_strip {
  public:
    void draw(const scope &now);

    struct hour {
        wlk_outlook outlook;
        wlk_weather weather;
    };

  private:
    std::vector<hour> hours;
    staleness age;
};

class radar_map {
  public:
    void draw(const scope &now);

    static constexpr int SIDE = 48;

  private:
    void survey(const scope &now);
    std::array<ImU32, static_cast<size_t>(SIDE) *SIDE> colors = {};
    staleness age;
};

class settings_list {
  public:
    void draw(const scope &now);

  private:
    std::array<char, WLK_SETTING_TEXT_BYTES> search = {};
};

// One setting's widget, as the list has it.
void draw_setting(const scope &now, const char *name, const char *label);

class world_tab {
  public:
    void draw(const scope &now);

  private:
    void draw_weather(const scope &now);
    forecast_strip forecast;
    radar_map radar;
    std::array<char, 512> report = {};
};

void draw_view_tab(const scope &now);

class overlay {
  public:
    void draw(const scope &now);

  private:
    std::map<std::string, double> pass_ms;
    uint64_t timed_frame = 0;
    double next_change_s = 0;
    staleness age;
};

void draw_messages(const scope &now);
void draw_keys(const scope &now);

#endif
