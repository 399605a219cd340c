// A shader in both its forms, as EmbedShader.cmake writes it.
#ifndef APP_PROPS_SHADER_H
#define APP_PROPS_SHADER_H

#include <stddef.h>
#include <stdint.h>

typedef struct props_shader {
    const char *name;
    const unsigned char *glsl; // with its includes in place, and a zero at its end
    const uint32_t *spirv;
    size_t spirv_bytes;
} props_shader;

extern const props_shader props_shadow_vert, props_sky_vert, props_surface_vert, props_screen_vert;
extern const props_shader props_ground_frag, props_opaque_frag, props_normals_frag, props_albedo_frag,
    props_finish_frag, props_transparent_frag;

#endif
