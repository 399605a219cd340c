// The storms as a weather radar would show them, over the shaded land.
#include "viewer/panel/parts.hpp"

#include <algorithm>
#include <cmath>
#include <welkin/terrain.h>

namespace {

constexpr double EXTENT_M = 64000; // that of the storms' grid
constexpr double CELL_M = EXTENT_M / radar_map::SIDE;
constexpr double RADIANS = 3.14159265358979323846 / 180;

// A colour for each 10 dBZ from 10: drizzle, rain, heavy rain, a downpour and hail.
ImVec4 echo_color(float dbz) {
    static const std::array<ImVec4, 6> STEPS = {{{0.2f, 0.55f, 0.95f, 0},
                                                 {0.2f, 0.6f, 0.9f, 0.7f},
                                                 {0.15f, 0.8f, 0.3f, 0.9f},
                                                 {0.95f, 0.9f, 0.2f, 1},
                                                 {0.95f, 0.25f, 0.15f, 1},
                                                 {0.95f, 0.4f, 0.95f, 1}}};
    const float place = std::clamp(dbz / 10 - 1, 0.0f, 4.999f);
    const ImVec4 &low = STEPS.at(static_cast<size_t>(place));
    const ImVec4 &high = STEPS.at(static_cast<size_t>(place) + 1);
    const auto mix = [&](float a, float b) { return a + (b - a) * (place - std::floor(place)); };
    return {mix(low.x, high.x), mix(low.y, high.y), mix(low.z, high.z), mix(low.w, high.w)};
}

// Lit from the north-west.
float land_shade(const wlk_world *world, double x, double z) {
    double here_m = 0;
    double beyond_m = 0;
    (void)wlk_ground_height_at(world, x, z, &here_m);
    (void)wlk_ground_height_at(world, x + CELL_M, z + CELL_M, &beyond_m);
    return std::clamp(0.17f + 0.2f * static_cast<float>((beyond_m - here_m) / CELL_M), 0.07f, 0.32f);
}

void draw_marks(const scope &now, ImVec2 middle, float side) {
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const auto point_of = [&](double x, double z) {
        return ImVec2(middle.x + side * static_cast<float>(x / EXTENT_M),
                      middle.y + side * static_cast<float>(z / EXTENT_M));
    };
    for (const int radius_km : {10, 20, 30}) {
        canvas->AddCircle(middle, side * static_cast<float>(1000 * radius_km / EXTENT_M), IM_COL32(255, 255, 255, 45),
                          48);
    }
    canvas->AddText(point_of(-31000, -31500), IM_COL32(255, 255, 255, 150), "Rings of 10 km");
    for (uint32_t i = 0; i < wlk_storm_cell_count(now.sight.world); i++) {
        wlk_storm_cell cell = {};
        cell.size = sizeof cell;
        (void)wlk_storm_cell_get(now.sight.world, i, &cell);
        canvas->AddCircle(point_of(cell.center_m[0], cell.center_m[1]),
                          side * static_cast<float>(cell.radius_m / EXTENT_M), IM_COL32(255, 255, 255, 130));
    }
    const wlk_point &eye = now.sight.eye;
    const auto toward = [&](double turn_deg, double reach_m) {
        const double heading = (now.sight.heading_deg + turn_deg) * RADIANS;
        return point_of(eye.x + reach_m * std::sin(heading), eye.z - reach_m * std::cos(heading));
    };
    canvas->AddTriangleFilled(toward(0, 0), toward(-30, 7000), toward(30, 7000), IM_COL32(255, 255, 255, 90));
    canvas->AddCircleFilled(toward(0, 0), ems(0.2f), IM_COL32_WHITE);
}

} // namespace

void radar_map::survey(const scope &now) {
    std::array<float, static_cast<size_t>(SIDE) *SIDE> dbz = {};
    const wlk_map_area area = {sizeof area, SIDE, SIDE, 0, {0, 0}, {EXTENT_M, EXTENT_M}};
    (void)wlk_storm_map(now.sight.world, WLK_STORM_REFLECTIVITY, &area, dbz.data());
    const auto middle_of = [](size_t cell) { return (static_cast<double>(cell) + 0.5) * CELL_M - EXTENT_M / 2; };
    for (size_t i = 0; i < colors.size(); i++) {
        const float land = land_shade(now.sight.world, middle_of(i % SIDE), middle_of(i / SIDE));
        const ImVec4 echo = echo_color(dbz.at(i));
        const auto over = [&](float tint, float paint) { return land * tint + (paint - land * tint) * echo.w; };
        colors.at(i) = ImGui::GetColorU32({over(0.9f, echo.x), over(1.05f, echo.y), over(1.1f, echo.z), 1});
    }
}

void radar_map::draw(const scope &now) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float side = std::max(std::min(room.x, room.y - 2), ems(10));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(room.x - side, 0.0f) / 2);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool is_clicked = ImGui::InvisibleButton("radar", {side, side});
    if (!ImGui::IsItemVisible()) {
        return;
    }
    if (age.is_due(now, 0.5)) {
        survey(now);
    }
    ImDrawList *canvas = ImGui::GetWindowDrawList();
    const auto point_of = [&](size_t column, size_t row) {
        return ImVec2(corner.x + side * static_cast<float>(column) / (SIDE - 1),
                      corner.y + side * static_cast<float>(row) / (SIDE - 1));
    };
    for (size_t i = 0; i + SIDE + 1 < colors.size(); i++) {
        if (i % SIDE + 1 < SIDE) {
            canvas->AddRectFilledMultiColor(point_of(i % SIDE, i / SIDE), point_of(i % SIDE + 1, i / SIDE + 1),
                                            colors.at(i), colors.at(i + 1), colors.at(i + SIDE + 1),
                                            colors.at(i + SIDE));
        }
    }
    const ImVec2 middle = {corner.x + side / 2, corner.y + side / 2};
    canvas->PushClipRect(corner, {corner.x + side, corner.y + side}, true);
    draw_marks(now, middle, side);
    canvas->PopClipRect();
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip(
            "Blue is light rain, green steady, yellow heavy,\nred a downpour and pink hail. A click goes there.");
    }
    if (is_clicked) {
        const ImVec2 at = ImGui::GetMousePos();
        viewer_go_to(now.owner, EXTENT_M * (at.x - middle.x) / side, EXTENT_M * (at.y - middle.y) / side);
    }
}
