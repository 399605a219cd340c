// Dear ImGui's context: its look, its input and its triangles.
#include "viewer/panel/panel.h"
#include "viewer/panel/parts.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <algorithm>
#include <cstring>
#include <fstream>
#include <new>

static_assert(sizeof(ImDrawVert) == sizeof(screen_vertex) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "ImGui's own layout");

struct panel {
    world_tab world;
    settings_list settings;
    overlay figures;
    std::vector<screen_vertex> vertices;
    std::vector<uint16_t> indices;
    std::vector<screen_batch> batches;
};

namespace {

constexpr float TEXT_PX = 15;
constexpr float PANEL_EMS = 23;

// Those that a text field uses.
constexpr std::array<std::pair<int, ImGuiKey>, 15> EDITING_KEYS = {{
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_TAB, ImGuiKey_Tab},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z},
}};

// Dear ImGui took its input as arrays until 1.87, and has since moved the clipboard.
#if IMGUI_VERSION_NUM < 18900
void map_keys() {
    for (const auto &[code, key] : EDITING_KEYS) {
        ImGui::GetIO().KeyMap[key] = code;
    }
}

void feed_key(int code, ImGuiKey /*key*/, bool is_down) {
    ImGui::GetIO().KeysDown[code] = is_down;
}

void feed_modifiers(bool has_control, bool has_shift) {
    ImGui::GetIO().KeyCtrl = has_control;
    ImGui::GetIO().KeyShift = has_shift;
}

void feed_mouse(const event &taken) {
    ImGuiIO &io = ImGui::GetIO();
    if (taken.kind == EVENT_POINTER) {
        io.MousePos = {static_cast<float>(taken.x), static_cast<float>(taken.y)};
    } else if (taken.kind == EVENT_WHEEL) {
        io.MouseWheel += static_cast<float>(taken.y);
    } else if (taken.code < ImGuiMouseButton_COUNT) {
        io.MouseDown[taken.code] = taken.is_down;
    }
}
#else
void map_keys() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void feed_key(int /*code*/, ImGuiKey key, bool is_down) {
    ImGui::GetIO().AddKeyEvent(key, is_down);
}

void feed_modifiers(bool has_control, bool has_shift) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, has_control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, has_shift);
}

void feed_mouse(const event &taken) {
    ImGuiIO &io = ImGui::GetIO();
    if (taken.kind == EVENT_POINTER) {
        io.AddMousePosEvent(static_cast<float>(taken.x), static_cast<float>(taken.y));
    } else if (taken.kind == EVENT_WHEEL) {
        io.AddMouseWheelEvent(0, static_cast<float>(taken.y));
    } else if (taken.code < ImGuiMouseButton_COUNT) {
        io.AddMouseButtonEvent(taken.code, taken.is_down);
    }
}
#endif

window *own_window() {
    return static_cast<window *>(ImGui::GetIO().UserData);
}

void share_clipboard() {
    const auto get = [](auto * /*user*/) { return window_clipboard(own_window()); };
    const auto set = [](auto * /*user*/, const char *text) { window_set_clipboard(own_window(), text); };
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#else
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#endif
}

void load_font(float scale) {
    static constexpr std::array<const char *, 6> FONTS = {
        "/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",   "/usr/share/fonts/TTF/DejaVuSans.ttf",
        "/usr/share/fonts/noto/NotoSans-Regular.ttf",          "/System/Library/Fonts/Helvetica.ttc"};
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    for (const char *path : FONTS) {
        if (std::ifstream(path).good() && fonts->AddFontFromFileTTF(path, TEXT_PX * scale) != nullptr) {
            return;
        }
    }
    ImFontConfig built_in;
    built_in.SizePixels = 13 * scale;
    fonts->AddFontDefault(&built_in);
}

void set_style(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowPadding = {10, 8};
    style.ScaleAllSizes(scale);
    style.Colors[ImGuiCol_WindowBg] = {0.06f, 0.08f, 0.11f, 0.86f};
    style.Colors[ImGuiCol_FrameBg] = {0.25f, 0.32f, 0.42f, 0.45f};
    style.Colors[ImGuiCol_SliderGrab] = {0.26f, 0.55f, 0.92f, 0.6f};
    style.Colors[ImGuiCol_Header] = {0.25f, 0.32f, 0.42f, 0.55f};
    style.Colors[ImGuiCol_TextDisabled] = {0.62f, 0.67f, 0.74f, 1};
}

bool take_key(const event &taken) {
    const bool is_typing = ImGui::GetIO().WantTextInput;
    const bool is_control = taken.code == GLFW_KEY_LEFT_CONTROL || taken.code == GLFW_KEY_RIGHT_CONTROL;
    const bool is_shift = taken.code == GLFW_KEY_LEFT_SHIFT || taken.code == GLFW_KEY_RIGHT_SHIFT;
    // X11 gives the modifiers as they were before the key.
    feed_modifiers(is_control ? taken.is_down : (taken.modifiers & GLFW_MOD_CONTROL) != 0,
                   is_shift ? taken.is_down : (taken.modifiers & GLFW_MOD_SHIFT) != 0);
    for (const auto &[code, key] : EDITING_KEYS) {
        if (code == (taken.code == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : taken.code)) {
            feed_key(code, key, taken.is_down && is_typing);
        }
    }
    const bool is_command =
        (taken.modifiers & GLFW_MOD_CONTROL) != 0 && (taken.code == GLFW_KEY_S || taken.code == GLFW_KEY_Q);
    return is_typing && !is_command && (taken.code < GLFW_KEY_F1 || taken.code > GLFW_KEY_F12);
}

void draw_tabs(panel &self, const scope &now) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float margin = ems(0.5f);
    ImGui::SetNextWindowPos({display.x - margin, margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({ems(PANEL_EMS), display.y - 2 * margin});
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    if (ImGui::BeginTabBar("tabs")) {
        const auto tab = [](const char *name, bool is_wanted, const auto &draw) {
            if (ImGui::BeginTabItem(name, nullptr,
                                    is_wanted ? ImGuiTabItemFlags_SetSelected : ImGuiTabItemFlags_None)) {
                ImGui::BeginChild(name);
                ImGui::PushItemWidth(-ems(6));
                draw();
                ImGui::PopItemWidth();
                ImGui::EndChild();
                ImGui::EndTabItem();
            }
        };
        tab("World", false, [&] { self.world.draw(now); });
        tab("View", false, [&] { draw_view_tab(now); });
        tab("Settings", now.choices.wants_search, [&] { self.settings.draw(now); });
        ImGui::EndTabBar();
    }
    ImGui::End();
}

void gather_list(panel &self, const ImDrawList &list, ImVec2 display) {
    const auto first_vertex = static_cast<uint32_t>(self.vertices.size());
    const auto first_index = static_cast<uint32_t>(self.indices.size());
    self.vertices.resize(first_vertex + static_cast<size_t>(list.VtxBuffer.Size));
    std::memcpy(self.vertices.data() + first_vertex, list.VtxBuffer.Data,
                static_cast<size_t>(list.VtxBuffer.size_in_bytes()));
    self.indices.insert(self.indices.end(), list.IdxBuffer.begin(), list.IdxBuffer.end());
    const auto within = [](float at, float side) { return static_cast<uint32_t>(std::clamp(at, 0.0f, side)); };
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const uint32_t left = within(command.ClipRect.x, display.x);
        const uint32_t top = within(command.ClipRect.y, display.y);
        const uint32_t right = within(command.ClipRect.z, display.x);
        const uint32_t bottom = within(command.ClipRect.w, display.y);
        if (command.ElemCount > 0 && right > left && bottom > top) {
            self.batches.push_back({{left, top},
                                    {right - left, bottom - top},
                                    first_index + command.IdxOffset,
                                    command.ElemCount,
                                    first_vertex + command.VtxOffset});
        }
    }
}

screen_drawing gather(panel &self, const ImDrawData &data) {
    self.vertices.clear();
    self.indices.clear();
    self.batches.clear();
    for (int i = 0; i < data.CmdListsCount; i++) {
        if (!data.CmdLists[i]->VtxBuffer.empty()) {
            gather_list(self, *data.CmdLists[i], data.DisplaySize);
        }
    }
    return {self.vertices.data(),
            self.indices.data(),
            self.batches.data(),
            static_cast<uint32_t>(self.vertices.size()),
            static_cast<uint32_t>(self.indices.size()),
            static_cast<uint32_t>(self.batches.size())};
}

} // namespace

panel *panel_create(window *shown_in, screen_atlas *atlas) {
    auto *self = new (std::nothrow) panel;
    if (self == nullptr) {
        return nullptr;
    }
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = shown_in;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    map_keys();
    share_clipboard();
    load_font(window_text_scale(shown_in));
    set_style(window_text_scale(shown_in));
    unsigned char *texels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    *atlas = {texels, static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
    return self;
}

void panel_destroy(panel *self) {
    if (self != nullptr) {
        ImGui::DestroyContext();
        delete self;
    }
}

bool panel_take(panel * /*self*/, const event *taken) {
    ImGuiIO &io = ImGui::GetIO();
    if (taken->kind == EVENT_KEY) {
        return take_key(*taken);
    }
    if (taken->kind == EVENT_LETTER && io.WantTextInput) {
        io.AddInputCharacter(static_cast<unsigned>(taken->code));
    }
    if (taken->kind == EVENT_LETTER || taken->kind == EVENT_DROP) {
        return io.WantTextInput;
    }
    feed_mouse(*taken);
    return io.WantCaptureMouse;
}

screen_drawing panel_frame(panel *self, viewer *owner, const uint32_t size_px[2], double seconds) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(size_px[0]), static_cast<float>(size_px[1])};
    // A slow frame must not pass for a key that was held down.
    io.DeltaTime = std::clamp(static_cast<float>(seconds), 1e-4f, 0.1f);
    scope now = {owner, *viewer_choose(owner), viewer_look(owner), {}, {}, {}};
    now.weather.size = sizeof now.weather;
    now.outlook.size = sizeof now.outlook;
    now.place.size = sizeof now.place;
    (void)wlk_world_weather(now.sight.world, &now.weather);
    (void)wlk_world_outlook(now.sight.world, &now.outlook);
    (void)wlk_world_place(now.sight.world, &now.place);
    ImGui::NewFrame();
    if (now.choices.shows_panel) {
        draw_tabs(*self, now);
    }
    if (now.choices.shows_overlay) {
        self->figures.draw(now);
    }
    if (now.choices.shows_keys) {
        draw_keys(now);
    }
    draw_messages(now);
    ImGui::Render();
    return gather(*self, *ImGui::GetDrawData());
}
