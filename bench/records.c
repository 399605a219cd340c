// What the readers of tables, records and reports cost, at a usual size and at ten times it. It writes its inputs to a
// file in the present folder.
#include "measure.h"
#include "tally.h"

#include <math.h>
#include <welkin/io.h>

enum {
    YEAR_HOURS = 8760,
    ROUNDS = 3,
    SHUFFLE = 7919, // a prime that divides no count of rows
};

static const char PATH[] = "bench_records.tmp";

static void check_file(bool succeeded) {
    check(succeeded ? WLK_OK : wlk_fail(WLK_IO_ERROR, "%s cannot be written or removed", PATH));
}

typedef struct moment {
    char text[WLK_TIME_TEXT_BYTES]; // such as 2001-09-09T01:00:00Z
} moment;

static moment hour_at(long hour) {
    moment when;
    check(wlk_time_format((978307200 + hour * (wlk_time)3600) * WLK_SECOND, when.text)); // from 2001
    return when;
}

static void write_rows(FILE *file, long count, long stride) {
    (void)fputs("time,temperature_c,humidity,pressure_hpa,wind_speed_ms,wind_from_deg,precipitation_mm_h\n", file);
    for (long i = 0; i < count; i++) {
        (void)fprintf(file, "%s,%ld.5,0.75,1013.2,3.5,%ld,0.2\n", hour_at(i * stride % count).text, i % 30, i % 360);
    }
}

static void write_csv(FILE *file, long count) {
    write_rows(file, count, 1);
}

static void write_shuffled(FILE *file, long count) {
    write_rows(file, count, SHUFFLE);
}

static void write_epw(FILE *file, long count) {
    (void)fputs("LOCATION,Town,ST,XYZ,made up,0,46.5,7.25,1.0,500\n", file);
    for (long i = 0; i < count; i++) {
        const moment when = hour_at(i);
        (void)fprintf(file,
                      "%.4s,%.2s,%.2s,%ld,0,?9,4.5,-2,80,95500,0,0,300,120,0,0,0,0,0,0,270,3.1,5,5,20.0,900,0,"
                      "909999999,18,0.08,0,88,0.2,1.5,24\n",
                      when.text, when.text + 5, when.text + 8, i % 24 + 1);
    }
}

static void write_reports(FILE *file, long count) {
    for (long i = 0; i < count; i++) {
        const moment when = hour_at(i);
        (void)fprintf(file, "EGLL %.2s%.2s00Z 27010G20KT 3000 -RA FEW008 BKN020 04/03 Q1001 NOSIG\n", when.text + 8,
                      when.text + 11);
    }
}

static void repeat(FILE *file, const char *text, long count) {
    for (long i = 0; i < count; i++) {
        (void)fputs(text, file);
    }
}

static void write_wide(FILE *file, long count) {
    (void)fputs("time,dust", file);
    repeat(file, ",sensor", count);
    for (long row = 0; row < 100; row++) {
        (void)fprintf(file, "\n%s", hour_at(row).text);
        repeat(file, ",0.5", count + 1);
    }
}

static void write_long_line(FILE *file, long count) {
    (void)fputs("time,dust,remark\n2026-03-14,0,\"", file);
    repeat(file, "a", count);
}

static void write_stray_quotes(FILE *file, long count) {
    repeat(file, "\"Title\"\",\"\"a;\n", count);
    write_csv(file, 1);
}

static void read_record(const wlk_allocator *allocator) {
    wlk_record_file *file = NULL;
    check(wlk_record_file_read(PATH, 978307200 * WLK_SECOND, allocator, &file));
    wlk_record_file_destroy(file);
}

static void read_table(const wlk_allocator *allocator) {
    wlk_table *table = NULL;
    check(wlk_table_read(PATH, (const char *[]){"time"}, 1, allocator, &table));
    wlk_table_destroy(table);
}

static void read_reports(const wlk_allocator *allocator) {
    wlk_metar_file *file = NULL;
    check(wlk_metar_file_read(PATH, allocator, &file));
    for (uint32_t i = 0; i < wlk_metar_file_count(file); i++) {
        check(wlk_metar_file_report(file, i, &(wlk_metar){.size = sizeof(wlk_metar)}));
    }
    wlk_metar_file_destroy(file);
}

static const struct {
    const char *name, *unit;
    long count;
    void (*write)(FILE *file, long count);
    void (*read)(const wlk_allocator *allocator);
} JOBS[] = {
    {"Table", "rows", YEAR_HOURS, write_csv, read_table},
    {"CSV record", "rows", YEAR_HOURS, write_csv, read_record},
    {"CSV record, unsorted", "rows", YEAR_HOURS, write_shuffled, read_record},
    {"CSV record, 100 wide rows", "columns", 1600, write_wide, read_record},
    {"CSV record, one long line", "bytes", 1000000, write_long_line, read_record},
    {"CSV record, stray quotes", "lines", YEAR_HOURS, write_stray_quotes, read_record},
    {"EPW", "rows", YEAR_HOURS, write_epw, read_record},
    {"METAR file", "reports", YEAR_HOURS, write_reports, read_reports},
    {"METAR record", "reports", YEAR_HOURS, write_reports, read_record},
};

// The least processor time of a few rounds, and the most memory held at once.
static void measure(size_t job, long count) {
    FILE *file = fopen(PATH, "wb");
    check_file(file != NULL);
    JOBS[job].write(file, count);
    const long bytes = ftell(file);
    check_file(fclose(file) == 0);
    byte_tally memory = {0};
    double least_ms = HUGE_VAL;
    for (int round = 0; round < ROUNDS; round++) {
        const double start_ms = processor_ms();
        JOBS[job].read(&(wlk_allocator){allocate_counted, release_counted, &memory});
        least_ms = fmin(least_ms, processor_ms() - start_ms);
    }
    printf(" %.2f | %.1f | %.1f |", (double)bytes / 1e6, least_ms, (double)memory.most / 1e6);
    check_file(remove(PATH) == 0);
}

int main(void) {
    print_heads("Reader | Usual size | File, MB | ms | MB | At ten times: file, MB | ms | MB");
    for (size_t job = 0; job < sizeof JOBS / sizeof *JOBS; job++) {
        printf("| %s | %ld %s |", JOBS[job].name, JOBS[job].count, JOBS[job].unit);
        measure(job, JOBS[job].count);
        measure(job, 10 * JOBS[job].count);
        printf("\n");
    }
    return EXIT_SUCCESS;
}
