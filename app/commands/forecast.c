// welkin forecast: the coming regional weather, as CSV. The world itself stays where it is.
#include "commands/command.h"
#include "rows/report.h"

static bool print_row(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    return report_print(user, &(reading){.outlook = *outlook, .weather = *weather});
}

static bool add_sample(void *user, const wlk_outlook *outlook, const wlk_weather *weather) {
    (void)outlook;
    const report *rows = user;
    meteogram_add(rows->plot, weather, 0);
    return true;
}

static wlk_status tell(report *rows, wlk_time every, wlk_forecast_listener *listener) {
    const int64_t count = (rows->end - rows->start) / every + 1;
    return wlk_world_forecast(rows->setup.world, (double)every / (double)WLK_SECOND, (uint32_t)count, listener, rows);
}

static wlk_status run(const arguments *args) {
    report rows;
    wlk_status status = report_open(args, PART_REGIONAL, &rows);
    status = status == WLK_OK ? tell(&rows, rows.every, print_row) : status;
    if (status == WLK_OK && rows.plot) {
        status = tell(&rows, meteogram_interval(rows.plot), add_sample);
    }
    status = status == WLK_OK ? report_finish(args, &rows) : status;
    report_close(&rows);
    return status;
}

const command forecast_command = {
    .name = "forecast",
    .usage = "[SCENE] --for D",
    .summary = "Prints the coming regional weather, as CSV",
    .groups = GROUP_WORLD | GROUP_SET | GROUP_ROWS,
    .examples = {"--at 52,5 --time now --for 48h", "--load game.wlk --for 10d --every 6h --plot outlook.svg"},
    .run = run,
};
