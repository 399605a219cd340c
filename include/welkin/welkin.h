// The whole core library: a world that runs with no GPU. Pictures are in render.h, and files in io.h.
#ifndef WELKIN_WELKIN_H
#define WELKIN_WELKIN_H

#include <welkin/astro.h>
#include <welkin/base.h>
#include <welkin/settings.h>
#include <welkin/space.h>
#include <welkin/terrain.h>
#include <welkin/text.h>
#include <welkin/weather.h>
#include <welkin/world.h>

#endif
