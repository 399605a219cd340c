#include <math.h>
#include <string.h>
#include <welkin/text.h>

wlk_status wlk_duration_parse(const char *text, double *seconds) {
    static const struct {
        const char *name;
        double seconds;
    } UNITS[] = {{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    if (!text || !seconds) {
        return wlk_fail(WLK_INVALID, "%s is null", text ? "seconds" : "text");
    }
    double amount = 0;
    const size_t length = wlk_number_scan(text, strlen(text), &amount);
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++) {
        if (length > 0 && amount >= 0 && isfinite(amount * UNITS[i].seconds) &&
            strcmp(text + length, UNITS[i].name) == 0) {
            *seconds = amount * UNITS[i].seconds;
            return WLK_OK;
        }
    }
    return wlk_fail(WLK_INVALID, "\"%.64s\" is not a duration: write 90s, 15m, 6h or 365d", text);
}
