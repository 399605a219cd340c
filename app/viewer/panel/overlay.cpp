// What floats over the picture and takes no input: the overlay, messages and the list of keys.
#include "viewer/panel/parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace {

constexpr size_t MOST_PASSES = 16;

void begin_floating(const char *name, ImVec2 at, ImVec2 pivot) {
    ImGui::SetNextWindowPos(at, ImGuiCond_Always, pivot);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

std::string duration_text(double seconds) {
    if (seconds < 120) {
        return std::to_string(std::lround(seconds)) + " s";
    }
    return seconds < 7200 ? std::to_string(std::lround(seconds / 60)) + " min"
                          : std::to_string(std::lround(seconds / 3600)) + " h";
}

void draw_passes(const std::map<std::string, double> &pass_ms) {
    std::vector<std::pair<std::string, double>> passes(pass_ms.begin(), pass_ms.end());
    std::stable_sort(passes.begin(), passes.end(), [](const auto &a, const auto &b) { return a.second > b.second; });
    const auto row = [](const char *name, double ms) {
        ImGui::TextUnformatted(name);
        ImGui::SameLine(ems(15));
        ImGui::Text("%.3f ms", ms);
    };
    double all_ms = 0;
    double rest_ms = 0;
    for (size_t i = 0; i < passes.size(); i++) {
        all_ms += passes[i].second;
        rest_ms += i < MOST_PASSES ? 0 : passes[i].second;
        if (i < MOST_PASSES) {
            row(passes[i].first.c_str(), passes[i].second);
        }
    }
    if (passes.size() > MOST_PASSES) {
        row("the rest", rest_ms);
    }
    row("All passes", all_ms);
}

// Some passes run only now and then, so each is averaged over the frames, with or without it.
void average_passes(const wlk_renderer *renderer, std::map<std::string, double> &pass_ms, uint64_t &timed_frame) {
    wlk_timing timing = {};
    timing.size = sizeof timing;
    if (renderer == nullptr || wlk_renderer_timing(renderer, 0, &timing) != WLK_OK || timing.frame == timed_frame) {
        return;
    }
    timed_frame = timing.frame;
    const double weight = pass_ms.empty() ? 1 : 0.08;
    for (auto each = pass_ms.begin(); each != pass_ms.end();) {
        each->second *= 1 - weight;
        each = each->second < 1e-4 ? pass_ms.erase(each) : std::next(each);
    }
    for (uint32_t i = 0; wlk_renderer_timing(renderer, i, &timing) == WLK_OK; i++) {
        pass_ms[timing.name] += weight * timing.gpu_ms;
    }
}

} // namespace

void overlay::draw(const scope &now) {
    average_passes(now.sight.renderer, pass_ms, timed_frame);
    if (age.is_due(now, 0.5)) {
        (void)wlk_world_next_change(now.sight.world, &next_change_s);
    }
    const local_time local = local_time_at(now, now.outlook.time);
    begin_floating("overlay", {ems(0.5f), ems(0.5f)}, {0, 0});
    ImGui::Text("%s%s, cover %.0f%%, %.0f \xc2\xb0"
                "C",
                now.outlook.preset, now.outlook.forced != 0 ? " (forced)" : "", 100 * now.weather.cloud_cover,
                now.weather.temperature_c);
    if (now.outlook.forced != 0 || std::isinf(next_change_s)) {
        ImGui::TextUnformatted(now.outlook.forced != 0 ? "No change until it is released" : "No change is in sight");
    } else {
        ImGui::Text("Next change in %s", duration_text(next_change_s).c_str());
    }
    ImGui::Text("%04d-%02d-%02d %s UTC%+g, at x%g", local.year, local.month, local.day,
                clock_text(now, now.outlook.time).c_str(), now.place.utc_offset_h, setting_number(now, "clock.scale"));
    ImGui::Separator();
    ImGui::TextDisabled("%s", now.sight.device);
    ImGui::Text("%u x %u, %.1f frames a second", now.sight.picture_px[0], now.sight.picture_px[1],
                1 / std::max(now.sight.frame_s, 1e-3));
    draw_passes(pass_ms);
    ImGui::End();
}

void draw_messages(const scope &now) {
    const viewer_sight &sight = now.sight;
    if (*sight.notice == '\0' && *sight.error == '\0' && *sight.scene_error == '\0') {
        return;
    }
    // It must show in the first frame that has it, since slow work may follow: so it is no window, which would first
    // be measured.
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float wrap = std::max(std::min(ems(40), display.x - ems(now.choices.shows_panel ? 26 : 2)), ems(10));
    const std::string kept =
        *sight.scene_error != '\0' ? sight.scene_error + std::string("\nThe last good scene is shown.") : "";
    ImDrawList *canvas = ImGui::GetForegroundDrawList();
    float bottom = display.y - ems(0.5f);
    for (const char *text : {sight.notice, sight.error, kept.c_str()}) {
        if (*text != '\0') {
            const ImVec2 size = ImGui::CalcTextSize(text, nullptr, false, wrap);
            const ImU32 ground =
                text == sight.notice ? ImGui::GetColorU32(ImGuiCol_WindowBg) : IM_COL32(150, 24, 24, 240);
            canvas->AddRectFilled({ems(0.5f), bottom - size.y - ems(1)}, {size.x + ems(1.9f), bottom}, ground,
                                  ems(0.4f));
            canvas->AddText(nullptr, 0, {ems(1.2f), bottom - size.y - ems(0.5f)}, IM_COL32_WHITE, text, nullptr, wrap);
            bottom -= size.y + ems(1.4f);
        }
    }
}

void draw_keys(const scope &now) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    begin_floating("keys", {(display.x - (now.choices.shows_panel ? ems(23) : 0)) / 2, display.y / 2}, {0.5f, 0.5f});
    for (uint32_t i = 0; viewer_key_at(i) != nullptr; i++) {
        ImGui::TextColored({1, 0.84f, 0.5f, 1}, "%s", viewer_key_at(i)->keys);
        ImGui::SameLine(ems(11.5f));
        ImGui::TextUnformatted(viewer_key_at(i)->effect);
    }
    ImGui::End();
}
