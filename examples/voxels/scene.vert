// For the picture and for the shadow map. See `vertex` in mesh.h.
layout(location = 0) uniform mat4 clip_from_world;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_traits;

out vec3 position, smooth_normal;
out vec4 traits;

void main() {
    position = vertex_position;
    smooth_normal = vertex_normal;
    traits = vertex_traits;
    gl_Position = clip_from_world * vec4(position, 1.0);
}
