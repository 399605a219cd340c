// Saves and packets with right CRCs and wrong contents, which must be refused or harmless.
#include "check.h"

#define REQUIRE(condition) ((condition) ? (void)0 : report(#condition, __FILE__, __LINE__))
static _Noreturn void report(const char *condition, const char *file, int line);

#include "base/random.h"
#include "core/fields.h"

enum {
    ONE_CASE_IN = 40
}; // or every case, with so much WELKIN_EFFORT

static forge bench;
static char trying[128];

static void report(const char *condition, const char *file, int line) {
    print_error("%s: %s does not hold. The latest message: %s\n", trying, condition, wlk_error_message());
    _fail(file, line);
    abort();
}

// The specimen that is slow to load gets fewer.
static bool is_chosen(int specimen, uint64_t index) {
    const char *text = getenv("WELKIN_EFFORT");
    const long effort = text ? strtol(text, NULL, 10) : 1;
    const uint32_t lot = wlk_random_u32(wlk_random_for((uint64_t)specimen, "forged"), index);
    return (long)(lot % (specimen == CRAFTED ? 40 * ONE_CASE_IN : ONE_CASE_IN)) < effort;
}

static bool try_piece(int specimen, piece changed) {
    const recipe given = {specimen, 1, {changed}};
    return try_recipe(&bench, &given, has_tag(&changed, "PACK"));
}

static bool try_field(int specimen, piece chunk, field place, const uint8_t *value, size_t bytes) {
    static uint8_t contents[LONGEST_RECIPE];
    const size_t after = place.at + place.bytes < chunk.bytes ? chunk.bytes - place.at - place.bytes : 0;
    memcpy(contents, chunk.contents, place.at);
    memcpy(contents + place.at, value, bytes);
    memcpy(contents + place.at + bytes, chunk.contents + chunk.bytes - after, after);
    (void)snprintf(trying, sizeof trying, "specimen %d, %.4s at %zu", specimen, (const char *)chunk.tag, place.at);
    return try_piece(specimen, (piece){chunk.tag, chunk.version, contents, place.at + bytes + after});
}

// The greatest value, which tells the field's limits if it is refused; then those; and one of the other extremes.
static int sweep_field(int specimen, piece chunk, field place, uint64_t index) {
    uint8_t values[3][LONGEST_FIELD];
    int accepted = try_field(specimen, chunk, place, values[0], put_extreme(values[0], place, 0));
    const size_t bytes[3] = {accepted ? 0 : put_limit(values[0], place, false),
                             accepted ? 0 : put_limit(values[1], place, true),
                             put_extreme(values[2], place, 1 + (int)(index % (EXTREMES - 1)))};
    for (int i = 0; i < 3; i++) {
        accepted += bytes[i] > 0 && try_field(specimen, chunk, place, values[i], bytes[i]);
    }
    return accepted;
}

TEST(a_save_with_a_field_at_an_extreme_is_refused_or_harmless) {
    for (int specimen = 0; specimen < SPECIMENS; specimen++) {
        wlk_world *world = make_specimen(specimen, (wlk_allocator){0});
        uint64_t index = 0;
        int accepted = 0;
        piece chunk;
        for (size_t next = 0; next_chunk(bench.saves[specimen], &next, &chunk);) {
            for (field place = {0}; place.at + place.bytes < chunk.bytes; index++) {
                place = field_at(world, &chunk, place.at + place.bytes);
                accepted += is_chosen(specimen, index) ? sweep_field(specimen, chunk, place, index) : 0;
            }
        }
        assert_true(accepted > 0 || specimen == CRAFTED);
        wlk_world_destroy(world);
    }
}

static piece chunk_of(int specimen, const char *tag) {
    piece chunk;
    for (size_t at = 0; next_chunk(bench.saves[specimen], &at, &chunk) && !has_tag(&chunk, tag);) {
    }
    return chunk;
}

static bool try_setting(int specimen, const char *name, const char *value) {
    static uint8_t contents[1024];
    const piece usual = chunk_of(specimen, "SETS");
    wlk_archive archive = {WLK_ARCHIVE_WRITE, .out = memcpy(contents, usual.contents, usual.bytes), .at = usual.bytes,
                           .end = sizeof contents};
    wlk_archive_text(&archive, (char *)name, WLK_SETTING_TEXT_BYTES);
    wlk_archive_text(&archive, (char *)value, WLK_SETTING_TEXT_BYTES);
    (void)snprintf(trying, sizeof trying, "specimen %d, %s of %s", specimen, name, value);
    return try_piece(specimen, (piece){usual.tag, usual.version, contents, archive.at});
}

TEST(a_save_whose_settings_disagree_with_its_chunks_is_refused_or_harmless) {
    for (uint32_t i = 0; i < 2 * CRAFTED * wlk_setting_count(); i++) {
        const int specimen = (int)(i / 2 % CRAFTED);
        wlk_setting_info info = {.size = sizeof info};
        char value[32];
        assert_ok(wlk_setting_info_get(i / 2 / CRAFTED, &info));
        (void)snprintf(value, sizeof value, "%.17g", i % 2 ? info.max : info.min);
        if (is_chosen(specimen, i)) {
            (void)try_setting(specimen, info.name, value);
        }
    }
    assert_false(try_setting(RIVER, "water.enabled", "false"));
    assert_false(try_setting(CRAFTED, "terrain.kind", "flat"));
}

TEST(a_save_may_lack_any_chunk_but_the_clock_and_the_terrain) {
    piece chunk;
    for (size_t at = 0; next_chunk(bench.saves[RIVER], &at, &chunk);) {
        (void)snprintf(trying, sizeof trying, "without %.4s", (const char *)chunk.tag);
        const bool is_needed = has_tag(&chunk, "CLCK") || has_tag(&chunk, "TERR");
        const bool accepted = try_piece(RIVER, (piece){chunk.tag, 0, chunk.contents, 0});
        assert_true(is_needed ? !accepted && strstr(wlk_error_message(), "lacks")
                              : accepted || has_tag(&chunk, "SETS"));
    }
}

TEST(a_world_whose_ids_are_all_given_out_refuses_more) {
    const wlk_zone zone = {sizeof zone, WLK_ZONE_ELLIPSE, "rain", .half_extents_m = {300, 150}};
    const wlk_cloud tower = {sizeof tower, WLK_CLOUD_CUMULONIMBUS, .radius_m = 1500, .height_m = 6000};
    uint8_t last[LONGEST_FIELD];
    const size_t bytes = put_whole(last, UINT64_MAX);
    assert_true(try_field(SKY, chunk_of(SKY, "ZONE"), (field){.bytes = 1}, last, bytes));
    assert_refused(wlk_zone_add(bench.victim, &zone, NULL), WLK_TOO_LARGE, "every id");
    assert_true(try_field(SKY, chunk_of(SKY, "OWNC"), (field){.bytes = 1}, last, bytes));
    assert_refused(wlk_cloud_add(bench.victim, &tower, NULL), WLK_TOO_LARGE, "every id");
}

TEST(a_value_that_has_strayed_is_saved_within_its_limits_and_hashed_as_it_is) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        float single = i ? NAN : 0;
        double twice = i ? 7 : 1;
        uint8_t bytes[12];
        wlk_archive archives[] = {{WLK_ARCHIVE_HASH, .end = SIZE_MAX},
                                  {WLK_ARCHIVE_WRITE, .out = bytes, .end = sizeof bytes},
                                  {WLK_ARCHIVE_READ, .in = bytes, .end = sizeof bytes}};
        for (size_t mode = 0; mode < COUNT_OF(archives); mode++) {
            wlk_archive_float(&archives[mode], &single, 0, 1);
            wlk_archive_double(&archives[mode], &twice, 0, 1);
            assert_ok(archives[mode].status);
        }
        assert_true(single == 0 && twice == 1);
        hashes[i] = archives[0].hash;
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

// Its contents last until the server next changes.
static piece packet_of(const struct errand *errand, wlk_world *server) {
    const void *packet = NULL;
    size_t bytes = 0;
    assert_ok(wlk_world_set_role(server, WLK_ROLE_SERVER));
    errand->run(server);
    assert_ok(wlk_world_take_packet(server, &packet, &bytes));
    const uint8_t *head = packet;
    return (piece){head, wlk_word_get(head + 4), head + WLK_CHUNK_HEAD_BYTES, wlk_word_get(head + 8)};
}

// Nothing tells where its fields are, so each byte is taken for the start of each kind.
TEST(a_packet_with_an_extreme_in_it_is_refused_or_harmless) {
    uint64_t index = 0;
    for (const struct errand *errand = ERRANDS; errand < ERRANDS + COUNT_OF(ERRANDS); errand++) {
        const int specimen = errand->specimen;
        wlk_world *server = make_specimen(specimen, (wlk_allocator){0});
        const piece packet = packet_of(errand, server);
        for (size_t i = 0; i < 3 * packet.bytes; i++) {
            const field place = {i / 3, i % 3 ? 4 * (i % 3) : 1, i % 3 > 0};
            uint8_t value[LONGEST_FIELD];
            if (is_chosen(specimen, index++)) {
                (void)try_field(specimen, packet, place, value, put_extreme(value, place, (int)(i / 3 % EXTREMES)));
            }
        }
        wlk_world_destroy(server);
    }
}

// With WELKIN_WRITE_SEEDS set, each is first made anew.
static void check_seed(const char *name, int specimen, const piece *pieces, size_t count) {
    static uint8_t bytes[LONGEST_RECIPE];
    char path[1024];
    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/fuzz/corpus/%s", name);
    (void)snprintf(trying, sizeof trying, "%s", name);
    FILE *file = getenv("WELKIN_WRITE_SEEDS") ? fopen(path, "wb") : NULL;
    if (file) {
        REQUIRE(fputc(specimen, file) != EOF);
        for (const piece *each = pieces; each < pieces + count; each++) {
            REQUIRE(fprintf(file, PIECE_MARK "%.4s%c", (const char *)each->tag, (int)each->version) > 0);
            REQUIRE(fwrite(each->contents, 1, each->bytes, file) == each->bytes);
        }
        REQUIRE(fclose(file) == 0);
    }
    file = fopen(path, "rb");
    REQUIRE(file);
    const recipe given = read_recipe(bytes, fread(bytes, 1, sizeof bytes, file));
    REQUIRE(fclose(file) == 0 && given.count == count);
    REQUIRE(try_recipe(&bench, &given, has_tag(pieces, "PACK")));
}

TEST(the_fuzzers_seeds_are_accepted) {
    static const struct {
        const char *name;
        int specimen;
        const char *tags;
    } SAVES[] = {
        {"save/clock", SKY, "SETS CLCK"},
        {"save/director", SKY, "PLAC DIRE CUES STEP"},
        {"save/record", SKY, "RECO"},
        {"save/zones", SKY, "ZONE SURF"},
        {"save/winds", SKY, "FRNT CLOU GUST"},
        {"save/storms", SKY, "STRM"},
        {"save/tower", SKY, "OWNC"},
        {"save/lightning", SKY, "BOLT BCUE HIST"},
        {"save/terrain", RIVER, "SETS TERR"},
        {"save/water", RIVER, "WATR"},
        {"save/mud", RIVER, "TRLS"},
        {"save/paths", RIVER, "PATH BLOK"},
        {"save/whole", RIVER, "SETS PLAC CLCK DIRE TERR SURF MANT WATR"},
        {"save/snow", DRIFTS, "MANT"},
        {"save/sand", DRIFTS, "SAND"},
        {"save/trails", DRIFTS, "TRLS"},
        {"save/voxels", BLOCKS, "BLOK VOXL"},
        {"save/biomes", BLOCKS, "PRES BIOM"},
        {"save/climate", BLOCKS, "CLIM"},
        {"save/clouds", CRAFTED, "PAIN OWNC"},
    };
    piece pieces[MOST_PIECES];
    for (size_t i = 0; i < COUNT_OF(SAVES); i++) {
        size_t count = 0;
        for (; 5 * count < strlen(SAVES[i].tags); count++) {
            pieces[count] = chunk_of(SAVES[i].specimen, SAVES[i].tags + 5 * count);
        }
        check_seed(SAVES[i].name, SAVES[i].specimen, pieces, count);
    }
    for (const struct errand *errand = ERRANDS; errand < ERRANDS + COUNT_OF(ERRANDS); errand++) {
        wlk_world *server = make_specimen(errand->specimen, (wlk_allocator){0});
        pieces[0] = packet_of(errand, server);
        check_seed(errand->name, errand->specimen, pieces, 1);
        wlk_world_destroy(server);
    }
    pieces[0] = (piece){(const uint8_t *)"PACK", SNAPSHOT_BIT + 2, (const uint8_t *)"\7\0\0\1", 4};
    check_seed("packet/snapshot", BLOCKS, pieces, 1);
}

static int set_up(__attribute__((unused)) void **state) {
    open_forge(&bench, (wlk_allocator){0});
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    close_forge(&bench);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fuzzers_seeds_are_accepted),
        cmocka_unit_test(a_save_with_a_field_at_an_extreme_is_refused_or_harmless),
        cmocka_unit_test(a_save_whose_settings_disagree_with_its_chunks_is_refused_or_harmless),
        cmocka_unit_test(a_save_may_lack_any_chunk_but_the_clock_and_the_terrain),
        cmocka_unit_test(a_world_whose_ids_are_all_given_out_refuses_more),
        cmocka_unit_test(a_value_that_has_strayed_is_saved_within_its_limits_and_hashed_as_it_is),
        cmocka_unit_test(a_packet_with_an_extreme_in_it_is_refused_or_harmless),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
