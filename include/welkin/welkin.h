// The whole core library: a world that runs with no GPU. Pictures are in render.h, and files in io.h.
#ifndef WELKIN_WELKIN_H
#define WELKIN_WELKIN_H

#include <welkin/air.h>
#include <welkin/almanac.h>
#include <welkin/astro.h>
#include <welkin/base.h>
#include <welkin/biome.h>
#include <welkin/climate.h>
#include <welkin/clouds.h>
#include <welkin/erosion.h>
#include <welkin/events.h>
#include <welkin/history.h>
#include <welkin/kernels.h>
#include <welkin/lightning.h>
#include <welkin/paths.h>
#include <welkin/rare_sights.h>
#include <welkin/record.h>
#include <welkin/rocks.h>
#include <welkin/sand.h>
#include <welkin/save.h>
#include <welkin/settings.h>
#include <welkin/shelter.h>
#include <welkin/sight.h>
#include <welkin/sound.h>
#include <welkin/space.h>
#include <welkin/storms.h>
#include <welkin/terrain.h>
#include <welkin/text.h>
#include <welkin/timeline.h>
#include <welkin/trails.h>
#include <welkin/voxels.h>
#include <welkin/water.h>
#include <welkin/waves.h>
#include <welkin/weather.h>
#include <welkin/wind.h>
#include <welkin/wind_field.h>
#include <welkin/world.h>
#include <welkin/zone.h>

#endif
