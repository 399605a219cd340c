// What the viewer tells its user, and the slow work that it announces first.
#include "cli/console.h"
#include "viewer/viewer.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_S 4.0
#define ERROR_S 12.0

static void show_notice(viewer *self, const char *format, va_list values) WLK_PRINTF(2, 0);

static void show_notice(viewer *self, const char *format, va_list values) {
    (void)vsnprintf(self->said.notice, sizeof self->said.notice, format, values);
    self->said.notice_until_s = host_seconds() + NOTICE_S;
    self->said.error_until_s = 0;
}

void viewer_hint(viewer *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(self, format, values);
    va_end(values);
}

void viewer_tell(viewer *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    show_notice(self, format, values);
    va_end(values);
    console_note("%s", self->said.notice);
}

bool viewer_check(viewer *self, wlk_status status) {
    messages *said = &self->said;
    if (status != WLK_OK && self->fatal == WLK_OK) {
        if (host_seconds() >= said->error_until_s || strcmp(said->error, wlk_error_message()) != 0) {
            console_error(wlk_error_message());
        }
        (void)snprintf(said->error, sizeof said->error, "%s", wlk_error_message());
        said->error_until_s = host_seconds() + ERROR_S;
        said->notice_until_s = 0;
    }
    return status == WLK_OK;
}

void viewer_defer(viewer *self, const char *label, chore_work *work, const char *text) {
    if (self->chore_count == MOST_CHORES) {
        (void)viewer_check(self, wlk_fail(WLK_TOO_LARGE, "%d things are waiting already: try again", MOST_CHORES));
        return;
    }
    chore *next = &self->chores[self->chore_count];
    if (snprintf(next->text, sizeof next->text, "%s", text) >= (int)sizeof next->text) {
        (void)viewer_check(self, wlk_fail(WLK_TOO_LARGE, "\"%.40s...\" is too long for a path or a report", text));
        return;
    }
    next->work = work;
    next->label = label;
    self->chore_count++;
}

viewer_choices *viewer_choose(viewer *self) {
    return &self->choices;
}

viewer_sight viewer_look(const viewer *self) {
    const double now_s = host_seconds();
    const messages *said = &self->said;
    const char *notice = now_s < said->notice_until_s ? said->notice : "";
    return (viewer_sight){.world = self->set.setup.world,
                          .renderer = host_renderer(self->host),
                          .device = host_device_name(self->host),
                          .eye = self->pilot.pose.eye,
                          .heading_deg = self->pilot.pose.heading_deg,
                          .above_ground_m = pilot_height_m(&self->pilot, self->set.setup.world),
                          .picture_px = {self->set.picture.width, self->set.picture.height},
                          .frame_s = self->frame_s,
                          .changes = self->changes,
                          .notice = self->chore_count > 0 ? self->chores[0].label : notice,
                          .error = now_s < said->error_until_s ? said->error : "",
                          .scene_error = said->scene_error};
}
