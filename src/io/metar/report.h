// Reads a METAR that is one line of a longer text.
#ifndef IO_METAR_REPORT_H
#define IO_METAR_REPORT_H

#include "io/text.h"

#include <welkin/metar.h>

wlk_status wlk_io_parse_metar(span line, wlk_metar *report);

#endif
