// Saves, checksums, and worlds that keep in step over a network.
#ifndef WELKIN_SAVE_H
#define WELKIN_SAVE_H

#include <welkin/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// The 8 bytes that every save starts with.
#define WLK_SAVE_SIGNATURE "\x89WLK\r\n\x1a\n"

// Bytes that Welkin made with the world's allocator: release `data` with wlk_release().
typedef struct wlk_bytes {
    void *data;
    size_t count;
} wlk_bytes;

// The allocator that the world was made with.
WLK_API wlk_allocator wlk_world_allocator(const wlk_world *world);

// Under the GPU executor a save or a checksum is WLK_PENDING until the present state has come back. This asks for it
// alone, and is quick to repeat. After WLK_OK and an advance of 0 s, queries of the ground are current too.
WLK_API wlk_status wlk_world_fetch(const wlk_world *world);

// The whole world, with its settings and its half-done transitions. The same bytes are a client's snapshot.
WLK_API wlk_status wlk_world_save(const wlk_world *world, wlk_bytes *save);

// Puts a save in the place of all that the world holds; its renderers live on. A save that is damaged or newer than
// this release is refused, and the world stays as it was.
WLK_API wlk_status wlk_world_load(wlk_world *world, const void *save, size_t bytes);

// A hash of the shared state: the same for the same seed, ticks and commands on every machine.
WLK_API wlk_status wlk_world_checksum(const wlk_world *world, uint64_t *checksum);

typedef enum wlk_role {
    WLK_ROLE_ALONE = 0,
    WLK_ROLE_SERVER = 1, // every call that changes the world is noted as a command, stamped with its tick
    WLK_ROLE_CLIENT = 2, // it runs the server's commands at their ticks, and never advances past the latest packet
} wlk_role;

WLK_API wlk_status wlk_world_set_role(wlk_world *world, wlk_role role);

// For a server: the commands since the last packet, and the tick that it has reached. Send every packet to every
// client, in order. The bytes are the world's, and last until it next changes.
WLK_API wlk_status wlk_world_take_packet(wlk_world *world, const void **packet, size_t *bytes);

// For a client. Commands that its snapshot already holds are passed over. A damaged packet, or one that follows a lost
// one, is refused.
WLK_API wlk_status wlk_world_give_packet(wlk_world *world, const void *packet, size_t bytes);

typedef struct wlk_lockstep {
    uint32_t size;
    uint32_t diverged;   // 1 after a checksum unlike the server's, or a tick short of memory: load a new snapshot
    int64_t server_tick; // how far a client may advance
    uint64_t waiting;    // the server's commands, up to that tick, that a client has yet to run
} wlk_lockstep;

WLK_API wlk_status wlk_world_lockstep(const wlk_world *world, wlk_lockstep *lockstep);

#ifdef __cplusplus
}
#endif
#endif
