// The groups of a METAR (WMO code form FM 15), with the forms that national services add.
#ifndef IO_METAR_GROUPS_H
#define IO_METAR_GROUPS_H

#include <welkin/metar.h>

typedef struct metar_reading {
    wlk_metar report;
    bool has_observation;
    bool in_plain_language; // words such as "RA" are then no longer codes
} metar_reading;

// Reads an upper-case word, which may be several groups run together. Changes nothing unless all of it is understood.
bool wlk_io_read_metar_word(const char *word, metar_reading *reading);

// Reads the remark that gives the temperatures in tenths of a degree, as in T01490126.
bool wlk_io_read_metar_remark(const char *word, wlk_metar *report);

// Reads a day and time, as in 142247Z.
bool wlk_io_read_metar_time(const char *word, wlk_metar *report);

#endif
