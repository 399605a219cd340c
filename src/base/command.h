// Every public call that changes a world's shared state runs as a command, so that a server can pass it on.
#ifndef WLK_BASE_COMMAND_H
#define WLK_BASE_COMMAND_H

#include "base/archive.h"

typedef struct wlk_world wlk_world;

enum {
    WLK_LARGEST_COMMAND_BYTES = 2048
};

typedef struct wlk_command {
    const char *name; // such as "force": unique, and sent with it
    size_t bytes;     // of its arguments, which hold no pointer
    // Null for a command too large to send, whose arguments may hold pointers: clients then get a snapshot.
    void (*transfer)(wlk_archive *archive, void *arguments);
    // Checks the arguments in full, since they may come from the network. A failure must change nothing.
    wlk_status (*apply)(wlk_world *world, const void *arguments);
    bool takes_long; // as making a grid anew does. A client runs only a few such in one advance.
} wlk_command;

// Applies a command, and then has every system follow. Fails for a null world.
// It may be called from a hook or from another command, and is then a part of that and not sent.
wlk_status wlk_command_run(wlk_world *world, const wlk_command *command, const void *arguments);

#endif
