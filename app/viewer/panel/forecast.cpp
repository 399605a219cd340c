// The coming two days as a strip: daylight, cloud, precipitation and temperature.
#include "viewer/panel/parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

constexpr uint32_t HOURS = 48;
constexpr double HOUR_S = 3600;

ImU32 sky_color(const scope &now, const forecast_strip::hour &then) {
    wlk_sun sun = {};
    sun.size = sizeof sun;
    (void)wlk_sun_at(then.outlook.time, now.place.latitude_deg, now.place.longitude_deg, &sun);
    const float day = 0.25f + 0.75f * std::clamp(static_cast<float>(sun.elevation_deg + 8) / 14, 0.0f, 1.0f);
    const float cover = then.weather.cloud_cover;
    return ImGui::GetColorU32(
        {day * (0.2f + 0.3f * cover), day * (0.44f + 0.09f * cover), day * (0.78f - 0.21f * cover), 1});
}

void draw_column(const scope &now, const forecast_strip::hour &then, ImVec2 top, ImVec2 bottom) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const float height = bottom.y - top.y;
    canvas->AddRectFilled(top, bottom, sky_color(now, then));
    canvas->AddRectFilled(top, {bottom.x, top.y + 0.2f * height * then.weather.cloud_cover},
                          IM_COL32(235, 238, 242, 200));
    const float rain = std::min(std::sqrt(then.weather.precipitation_mm_h / 40), 1.0f);
    if (rain > 0) {
        const ImU32 color =
            then.weather.snow_fraction > 0.5f ? IM_COL32(255, 255, 255, 255) : IM_COL32(60, 190, 240, 220);
        canvas->AddRectFilled({top.x + 1, bottom.y - 1 - 0.6f * height * rain}, bottom, color);
    }
    const auto clock = static_cast<int>(local_time_at(now, then.outlook.time).hour);
    if (clock % 12 == 0) {
        canvas->AddText({top.x, bottom.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), clock == 0 ? "0h" : "12h");
    }
}

void draw_temperature(const std::vector<forecast_strip::hour> &hours, ImVec2 corner, ImVec2 size) {
    const auto [coldest, warmest] = std::minmax_element(hours.begin(), hours.end(), [](const auto &a, const auto &b) {
        return a.weather.temperature_c < b.weather.temperature_c;
    });
    const float middle = (coldest->weather.temperature_c + warmest->weather.temperature_c) / 2;
    const float span = std::max(warmest->weather.temperature_c - coldest->weather.temperature_c, 6.0f);
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const ImU32 color = IM_COL32(255, 200, 110, 255);
    const auto point_of = [&](auto then) {
        return ImVec2(corner.x + size.x * (static_cast<float>(then - hours.begin()) + 0.5f) / HOURS,
                      corner.y + size.y * (0.55f - 0.5f * (then->weather.temperature_c - middle) / span));
    };
    for (auto then = hours.begin(); then != hours.end(); ++then) {
        canvas->PathLineTo(point_of(then));
    }
    canvas->PathStroke(color, 0, ems(0.13f));
    for (const auto &then : {coldest, warmest}) {
        const std::string label = std::to_string(std::lround(then->weather.temperature_c)) + "\xc2\xb0";
        const ImVec2 at = point_of(then);
        canvas->AddText({std::clamp(at.x - ems(0.7f), corner.x, corner.x + size.x - ems(2)),
                         at.y + (then == coldest ? -ems(1.2f) : ems(0.2f))},
                        color, label.c_str());
    }
}

} // namespace

void forecast_strip::draw(const scope &now) {
    if (age.is_due(now, 1)) {
        hours.clear();
        const auto listen = [](void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
            static_cast<std::vector<hour> *>(user)->push_back({*outlook, *weather});
            return true;
        };
        (void)wlk_world_forecast(now.sight.world, HOUR_S, HOURS, listen, &hours);
    }
    if (hours.size() < HOURS) {
        ImGui::TextDisabled("There is no forecast from here.");
        return;
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {std::max(ImGui::GetContentRegionAvail().x, ems(4)), ems(4.5f)};
    const bool is_clicked = ImGui::InvisibleButton("strip", {size.x, size.y + ems(1)});
    const auto edge = [&](uint32_t index) { return corner.x + std::floor(size.x * static_cast<float>(index) / HOURS); };
    for (uint32_t i = 0; i < HOURS; i++) {
        draw_column(now, hours[i], {edge(i), corner.y}, {edge(i + 1), corner.y + size.y});
    }
    draw_temperature(hours, corner, size);
    if (!ImGui::IsItemHovered()) {
        return;
    }
    const auto index =
        static_cast<size_t>(std::clamp((ImGui::GetMousePos().x - corner.x) / size.x * HOURS, 0.0f, HOURS - 1.0f));
    const wlk_weather &air = hours[index].weather;
    ImGui::SetTooltip("%s  %s\n%.0f \xc2\xb0"
                      "C, cover %.0f%%, %.1f mm/h, wind %.0f m/s\nA click skips to then.",
                      clock_text(now, hours[index].outlook.time).c_str(), hours[index].outlook.preset,
                      air.temperature_c, 100 * air.cloud_cover, air.precipitation_mm_h, air.wind_speed_ms);
    if (is_clicked && index > 0) {
        viewer_skip(now.owner, HOUR_S * static_cast<double>(index));
    }
}
