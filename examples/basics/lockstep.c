// A server at 30 Hz and two clients at other frame rates, one of which joins late. Calls stand in for the network.
#include "check.h"
#include <welkin/welkin.h>

enum {
    SERVER_HZ = 30,
    SECONDS = 20,
    CLIENTS = 2,
};

typedef struct player {
    int hz;
    int joins_at_s;
    wlk_world *world;
    double unspent_s;
} player;

static void join(player *client, const wlk_world *server) {
    wlk_bytes snapshot;
    check(wlk_world_save(server, &snapshot));
    check(wlk_world_create(NULL, &client->world));
    check(wlk_world_set_role(client->world, WLK_ROLE_CLIENT));
    check(wlk_world_load(client->world, snapshot.data, snapshot.count));
    printf("a client at %d Hz joins from %zu bytes\n", client->hz, snapshot.count);
    wlk_release(NULL, snapshot.data);
}

// The client's own frames during one of the server's. It cannot get ahead: an advance stops at the server's tick.
static void play(player *client, const void *packet, size_t bytes) {
    check(wlk_world_give_packet(client->world, packet, bytes));
    client->unspent_s += 1.0 / SERVER_HZ;
    while (client->unspent_s >= 1.0 / client->hz) {
        check(wlk_world_advance(client->world, 1.0 / client->hz));
        client->unspent_s -= 1.0 / client->hz;
    }
}

static void catch_up(wlk_world *world) {
    wlk_lockstep lockstep = {.size = sizeof lockstep};
    wlk_clocks clocks = {.size = sizeof clocks};
    check(wlk_world_lockstep(world, &lockstep));
    do { // one advance runs only so many long commands
        check(wlk_world_clocks(world, &clocks));
        check(wlk_world_advance(world, (double)(lockstep.server_tick - clocks.ticks) / WLK_TICKS_PER_SECOND));
        check(wlk_world_lockstep(world, &lockstep));
    } while (lockstep.waiting > 0);
}

static uint64_t report(const char *who, int hz, const wlk_world *world) {
    wlk_weather weather = {.size = sizeof weather};
    uint64_t checksum = 0;
    check(wlk_world_weather(world, &weather));
    check(wlk_world_checksum(world, &checksum));
    printf("%s at %3d Hz: rain %.3f mm/h, checksum %016llx\n", who, hz, (double)weather.precipitation_mm_h,
           (unsigned long long)checksum);
    return checksum;
}

int main(void) {
    player clients[CLIENTS] = {{.hz = 50}, {.hz = 144, .joins_at_s = 8}};
    wlk_world *server = NULL;
    check(wlk_world_create(NULL, &server));
    check(wlk_world_set(server, "clock.scale", "60"));
    check(wlk_world_set_role(server, WLK_ROLE_SERVER));

    size_t sent = 0;
    for (int frame = 0; frame < SECONDS * SERVER_HZ; frame++) {
        if (frame == 5 * SERVER_HZ) { // the game's logic runs on the server alone
            check(wlk_world_force_preset(server, "thunderstorm", 20));
        }
        for (int i = 0; i < CLIENTS; i++) {
            if (frame == clients[i].joins_at_s * SERVER_HZ) {
                join(&clients[i], server);
            }
        }
        const void *packet = NULL;
        size_t bytes = 0;
        check(wlk_world_advance(server, 1.0 / SERVER_HZ));
        check(wlk_world_take_packet(server, &packet, &bytes));
        sent += bytes;
        for (int i = 0; i < CLIENTS; i++) {
            if (clients[i].world) {
                play(&clients[i], packet, bytes);
            }
        }
    }

    const uint64_t checksum = report("server", SERVER_HZ, server);
    bool in_step = true;
    for (int i = 0; i < CLIENTS; i++) {
        catch_up(clients[i].world);
        in_step &= report("client", clients[i].hz, clients[i].world) == checksum;
        wlk_world_destroy(clients[i].world);
    }
    printf("%s, on %zu bytes a second\n", in_step ? "in step" : "diverged", sent / SECONDS);
    wlk_world_destroy(server);
    return in_step ? EXIT_SUCCESS : EXIT_FAILURE;
}
