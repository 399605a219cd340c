target_sources(welkin_render_objects PRIVATE cache.c choice.c meshes.c rocks.c)
welkin_shaders(rock_cast.comp rock_mesh.frag rock_mesh.vert rock_place.comp rock_shade.comp rock_shadows.comp
               rock_weathered.comp)
