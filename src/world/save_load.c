// Loads a save: checks its envelopes, builds a scratch world from them, and then trades contents with that.
#include "base/float_mode.h"
#include "base/sized.h"
#include "world/lockstep.h"
#include "world/save.h"
#include "world/systems.h"
#include "world/world.h"

// A chunk that the save lacks has no tag.
typedef struct save_parts {
    wlk_chunk settings;
    wlk_chunk systems[WLK_MOST_SYSTEMS];
} save_parts;

static wlk_status read_head(wlk_archive *save) {
    const size_t head_bytes = WLK_SIGNATURE_BYTES + WLK_WORD_BYTES;
    if (save->end < head_bytes) {
        return wlk_fail(WLK_BAD_FORMAT, "it is cut short after %u bytes", (unsigned)save->end);
    }
    const uint32_t format = wlk_word_get(save->in + WLK_SIGNATURE_BYTES);
    if (format == 0) {
        return wlk_fail(WLK_BAD_FORMAT, "there is no format 0");
    }
    if (format > WLK_SAVE_FORMAT) {
        return wlk_fail(WLK_UNSUPPORTED, "it has format %u, and the latest known is %d", (unsigned)format,
                        WLK_SAVE_FORMAT);
    }
    save->at = head_bytes;
    return WLK_OK;
}

static wlk_status put_in_slot(const wlk_chunk *chunk, uint32_t latest_version, wlk_chunk *slot) {
    if (chunk->contents.version > latest_version) {
        return wlk_fail(WLK_UNSUPPORTED, "chunk \"%s\" has version %u, and the latest known is %u", chunk->tag,
                        (unsigned)chunk->contents.version, (unsigned)latest_version);
    }
    if (chunk->contents.version == 0 || slot->tag[0]) {
        return wlk_fail(WLK_BAD_FORMAT, "chunk \"%s\" %s", chunk->tag, slot->tag[0] ? "comes twice" : "has version 0");
    }
    *slot = *chunk;
    return WLK_OK;
}

static wlk_status sort_chunk(const wlk_chunk *chunk, save_parts *parts) {
    if (strcmp(chunk->tag, WLK_SETTINGS_TAG) == 0) {
        return put_in_slot(chunk, WLK_SAVE_FORMAT, &parts->settings);
    }
    for (size_t i = 0; i < wlk_system_count; i++) {
        if (wlk_systems[i]->transfer && strcmp(chunk->tag, wlk_systems[i]->tag) == 0) {
            return put_in_slot(chunk, wlk_systems[i]->version, &parts->systems[i]);
        }
    }
    return wlk_fail(WLK_UNSUPPORTED, "chunk \"%s\" is unknown", chunk->tag);
}

// The count shows a chunk that was lost whole.
static wlk_status read_end(const wlk_archive *save, wlk_chunk *end, uint32_t chunks_found) {
    uint32_t chunks = 0;
    wlk_archive_u32(&end->contents, &chunks, UINT32_MAX);
    const wlk_status status = wlk_chunk_finish(end);
    if (status == WLK_OK && chunks != chunks_found) {
        return wlk_fail(WLK_BAD_FORMAT, "it has %u chunks, and should have %u", (unsigned)chunks_found,
                        (unsigned)chunks);
    }
    return status == WLK_OK && save->at != save->end ? wlk_fail(WLK_BAD_FORMAT, "bytes follow its end") : status;
}

// Every save has had these. A new clock would have the slow steps since 1970 to make up, and a new terrain would be
// generated at any size that a few bytes of settings ask for.
static wlk_status check_presence(const save_parts *parts) {
    for (size_t i = 0; i < wlk_system_count; i++) {
        const char *tag = wlk_systems[i]->tag;
        if (!parts->systems[i].tag[0] && (strcmp(tag, "CLCK") == 0 || strcmp(tag, "TERR") == 0)) {
            return wlk_fail(WLK_BAD_FORMAT, "it lacks chunk \"%s\"", tag);
        }
    }
    return WLK_OK;
}

static wlk_status find_parts(wlk_archive *save, save_parts *parts) {
    wlk_status status = read_head(save);
    for (uint32_t chunks = 0; status == WLK_OK; chunks++) {
        wlk_chunk chunk;
        status = wlk_chunk_take(save, &chunk);
        status = status == WLK_OK ? wlk_chunk_verify(&chunk) : status;
        if (status == WLK_OK && strcmp(chunk.tag, WLK_END_TAG) == 0) {
            return read_end(save, &chunk, chunks);
        }
        status = status == WLK_OK ? sort_chunk(&chunk, parts) : status;
    }
    return status;
}

static wlk_status read_settings(wlk_chunk *chunk, wlk_settings *settings) {
    wlk_archive *archive = &chunk->contents;
    while (archive->status == WLK_OK && archive->at < archive->end) {
        char name[WLK_SETTING_TEXT_BYTES] = "";
        char text[WLK_SETTING_TEXT_BYTES] = "";
        wlk_archive_text(archive, name, sizeof name);
        wlk_archive_text(archive, text, sizeof text);
        const wlk_status status = archive->status == WLK_OK ? wlk_settings_set(settings, name, text) : WLK_OK;
        if (status == WLK_NOT_FOUND) {
            return wlk_fail(WLK_UNSUPPORTED, "the setting \"%s\" is unknown", name);
        }
        wlk_archive_keep(archive, status);
    }
    return wlk_chunk_finish(chunk);
}

static wlk_status read_systems(save_parts *parts, wlk_world *scratch) {
    wlk_status status = WLK_OK;
    scratch->depth++; // a command that a system runs is not the host's
    for (size_t i = 0; i < wlk_system_count && status == WLK_OK; i++) {
        wlk_chunk *chunk = &parts->systems[i];
        status = wlk_world_add_system(scratch, chunk->tag[0] ? &chunk->contents : NULL);
        status = chunk->tag[0] && status != WLK_OUT_OF_MEMORY ? wlk_chunk_finish(chunk) : status;
    }
    return status;
}

static void swap_bytes(void *one, void *other, size_t count) {
    unsigned char *a = one;
    unsigned char *b = other;
    for (size_t i = 0; i < count; i++) {
        const unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

// Cannot fail. The scratch world is left with what is to be destroyed.
static void trade_contents(wlk_world *world, wlk_world *scratch) {
    const bool keeps_local = wlk_lockstep_role(world) == WLK_ROLE_CLIENT;
    for (size_t i = 0; i < world->system_count; i++) {
        const wlk_system *system = world->systems[i];
        if (system != &wlk_lockstep_system && !(system->local && keeps_local)) {
            swap_bytes(world->settings->values[i], scratch->settings->values[i], system->settings_bytes);
            swap_bytes(world->states[i], scratch->states[i], system->state_bytes);
            if (system->succeed) {
                system->succeed(world, scratch);
            }
        }
    }
    wlk_lockstep_loaded(world, scratch);
    wlk_world_refresh(world);
}

static wlk_status explain(wlk_status status) {
    if (status == WLK_OK || status == WLK_OUT_OF_MEMORY) {
        return status;
    }
    if (status == WLK_UNSUPPORTED) {
        return wlk_fail(status, "the save is newer than Welkin %s: %s", wlk_version(), wlk_error_message());
    }
    return wlk_fail(WLK_BAD_FORMAT, "the save is damaged: %s", wlk_error_message());
}

static wlk_status load(wlk_world *world, const void *save, size_t bytes) {
    if (!world || !save) {
        return wlk_fail_null(world ? "save" : "world");
    }
    if (bytes == 0 ||
        memcmp(save, WLK_SAVE_SIGNATURE, bytes < WLK_SIGNATURE_BYTES ? bytes : WLK_SIGNATURE_BYTES) != 0) {
        return wlk_fail(WLK_BAD_FORMAT, "this is not a Welkin save: it %s", bytes ? "lacks the signature" : "is empty");
    }
    wlk_archive archive = {.mode = WLK_ARCHIVE_READ, .in = save, .end = bytes};
    const wlk_world_desc desc = {sizeof desc, .threads = 1, .allocator = world->allocator};
    save_parts parts = {0};
    wlk_world *scratch = NULL;
    wlk_status status = find_parts(&archive, &parts);
    status = status == WLK_OK ? check_presence(&parts) : status;
    status = status == WLK_OK ? wlk_world_start(&desc, &scratch) : status;
    status = status == WLK_OK ? read_settings(&parts.settings, scratch->settings) : status;
    status = status == WLK_OK ? read_systems(&parts, scratch) : status;
    if (status == WLK_OK) {
        trade_contents(world, scratch);
    }
    wlk_world_destroy(scratch);
    return explain(status);
}

wlk_status wlk_world_load(wlk_world *world, const void *save, size_t bytes) {
    wlk_status status;
    WLK_WITH_PLAIN_FLOATS(status = load(world, save, bytes));
    return status;
}
