// Widgets made from the settings table, and the list of them all.
#include "viewer/panel/parts.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <sstream>

namespace {

using text = std::array<char, WLK_SETTING_TEXT_BYTES>;

constexpr double WIDEST_EVEN_SPAN = 800;

wlk_setting_info info_at(uint32_t index) {
    wlk_setting_info info = {};
    info.size = sizeof info;
    (void)wlk_setting_info_get(index, &info);
    return info;
}

text value_of(const scope &now, const wlk_setting_info &info) {
    text value = {};
    (void)wlk_settings_get(wlk_world_settings(now.sight.world), info.name, value.data());
    return value;
}

bool is_default(const scope &now, const wlk_setting_info &info) {
    if (info.type != WLK_SETTING_NUMBER || std::strcmp(info.default_value, "auto") == 0) {
        return std::strcmp(value_of(now, info).data(), info.default_value) == 0;
    }
    return setting_number(now, info.name) == std::strtod(info.default_value, nullptr);
}

void draw_choice(const scope &now, const wlk_setting_info &info, const char *label) {
    const text value = value_of(now, info);
    if (ImGui::BeginCombo(label, value.data(), ImGuiComboFlags_HeightLarge)) {
        std::istringstream choices(info.choices);
        for (std::string choice; std::getline(choices, choice, '|');) {
            if (ImGui::Selectable(choice.c_str(), choice == value.data())) {
                viewer_set(now.owner, info.name, choice.c_str());
            }
        }
        ImGui::EndCombo();
    }
}

void draw_field(const scope &now, const wlk_setting_info &info, const char *label) {
    text value = value_of(now, info);
    if (ImGui::InputText(label, value.data(), value.size(),
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        viewer_set(now.owner, info.name, value.data());
    }
}

// Where the slider stands for a setting that is "auto".
double derived_value(const scope &now, const wlk_setting_info &info) {
    const wlk_weather &air = now.weather;
    const std::map<std::string, double> derived = {{"place.latitude_deg", now.place.latitude_deg},
                                                   {"place.longitude_deg", now.place.longitude_deg},
                                                   {"place.utc_offset_h", now.place.utc_offset_h},
                                                   {"weather.temperature_c", air.temperature_c},
                                                   {"weather.dew_point_c", air.dew_point_c},
                                                   {"weather.pressure_hpa", air.pressure_hpa},
                                                   {"weather.wind_speed_ms", air.wind_speed_ms},
                                                   {"weather.wind_from_deg", air.wind_from_deg},
                                                   {"weather.precipitation_mm_h", air.precipitation_mm_h},
                                                   {"weather.visibility_m", air.visibility_m},
                                                   {"weather.humidity", air.humidity},
                                                   {"weather.cloud_cover", air.cloud_cover},
                                                   {"weather.cloud_base_m", air.cloud_base_m},
                                                   {"weather.cirrus_cover", air.cirrus_cover}};
    const auto found = derived.find(info.name);
    return found != derived.end() ? found->second : std::nan("");
}

void draw_slider(const scope &now, const wlk_setting_info &info, const char *label) {
    const double given = setting_number(now, info.name);
    const double shown = std::isnan(given) ? derived_value(now, info) : given;
    const double span = info.max - info.min;
    const bool is_wide = span > WIDEST_EVEN_SPAN || (info.min >= 0 && info.min < 1 && span > 15 && info.max != 360);
    std::string format =
        std::fabs(shown) >= 100 ? "%.0f " : (std::fabs(shown) >= 0.1 || shown == 0 ? "%.2f " : "%.4f ");
    format = std::isnan(shown) ? "auto" : format + info.unit + (std::isnan(given) ? " (auto)" : "");
    double value = std::isnan(shown) ? info.min : shown;
    const ImGuiSliderFlags flags =
        ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat | (is_wide ? ImGuiSliderFlags_Logarithmic : 0);
    if (ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &info.min, &info.max, format.c_str(), flags)) {
        text written = {};
        (void)std::snprintf(written.data(), written.size(), std::fabs(value) >= 1e4 ? "%.0f" : "%.6g", value);
        viewer_set(now.owner, info.name, written.data());
    }
}

// New ground takes seconds, so it is typed and not dragged.
bool is_slow(const wlk_setting_info &info) {
    return info.type != WLK_SETTING_NUMBER || viewer_shapes_ground(info.name) ||
           std::strcmp(info.name, "water.level_m") == 0;
}

void draw_help(const wlk_setting_info &info) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(ems(24));
    ImGui::TextUnformatted(info.name);
    ImGui::TextUnformatted(info.help);
    if (info.type == WLK_SETTING_NUMBER || info.type == WLK_SETTING_INTEGER) {
        ImGui::TextDisabled("From %.10g to %.10g %s", info.min, info.max, info.unit);
    }
    if (viewer_shapes_ground(info.name)) {
        ImGui::TextDisabled("Its default is %s. A change makes the world anew.", info.default_value);
    } else {
        ImGui::TextDisabled("A right click gives it its default, %s.", info.default_value);
    }
    if (!is_slow(info)) {
        ImGui::TextDisabled("Ctrl and a click let you type.");
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void draw_row(const scope &now, const wlk_setting_info &info, const char *label) {
    ImGui::PushID(info.name);
    ImGui::BeginGroup();
    ImGui::PushStyleColor(ImGuiCol_Text,
                          is_default(now, info) ? ImGui::GetColorU32(ImGuiCol_Text) : IM_COL32(255, 214, 130, 255));
    bool is_on = info.type == WLK_SETTING_FLAG && setting_number(now, info.name) != 0;
    if (info.type == WLK_SETTING_FLAG && ImGui::Checkbox(label, &is_on)) {
        viewer_set(now.owner, info.name, is_on ? "true" : "false");
    } else if (info.type == WLK_SETTING_CHOICE) {
        draw_choice(now, info, label);
    } else if (info.type != WLK_SETTING_FLAG) {
        (is_slow(info) ? draw_field : draw_slider)(now, info, label);
    }
    ImGui::PopStyleColor();
    ImGui::EndGroup();
    if (ImGui::IsItemHovered() && !ImGui::IsAnyItemActive()) {
        draw_help(info);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && !viewer_shapes_ground(info.name)) {
        viewer_set(now.owner, info.name, info.default_value);
    }
    ImGui::PopID();
}

std::string in_lower_case(std::string words) {
    std::transform(words.begin(), words.end(), words.begin(),
                   [](unsigned char letter) { return std::tolower(letter); });
    return words;
}

bool has_every_word(const wlk_setting_info &info, const char *search) {
    const std::string about = in_lower_case(std::string(info.name) + " " + info.help);
    std::istringstream words(in_lower_case(search));
    for (std::string word; words >> word;) {
        if (about.find(word) == std::string::npos) {
            return false;
        }
    }
    return true;
}

} // namespace

double setting_number(const scope &now, const char *name) {
    double value = 0;
    return wlk_settings_get_number(wlk_world_settings(now.sight.world), name, &value) == WLK_OK ? value : 0;
}

void draw_setting(const scope &now, const char *name, const char *label) {
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        if (std::strcmp(info_at(i).name, name) == 0) {
            draw_row(now, info_at(i), label);
        }
    }
}

void settings_list::draw(const scope &now) {
    if (now.choices.wants_search) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "Search names and help", search.data(), search.size(),
                             ImGuiInputTextFlags_AutoSelectAll);
    now.choices.wants_search = now.choices.wants_search && !ImGui::IsItemActive();
    std::map<std::string, std::vector<wlk_setting_info>> sections;
    for (uint32_t i = 0; i < wlk_setting_count(); i++) {
        const wlk_setting_info info = info_at(i);
        if (has_every_word(info, search.data())) {
            sections[std::string(info.name, std::strcspn(info.name, "."))].push_back(info);
        }
    }
    ImGui::BeginChild("rows");
    ImGui::PushItemWidth(-ems(11.5f));
    for (const auto &[section, rows] : sections) {
        const bool is_searched = search[0] != '\0';
        if (is_searched) {
            ImGui::TextDisabled("%s", section.c_str());
        }
        for (size_t i = is_searched || ImGui::CollapsingHeader(section.c_str()) ? 0 : rows.size(); i < rows.size();
             i++) {
            const char *dot = std::strchr(rows[i].name, '.');
            draw_row(now, rows[i], dot != nullptr ? dot + 1 : rows[i].name);
        }
    }
    if (sections.empty()) {
        ImGui::TextDisabled("No setting has those words.");
    }
    ImGui::PopItemWidth();
    ImGui::EndChild();
}
