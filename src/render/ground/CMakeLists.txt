target_sources(welkin_render_objects PRIVATE blur.c cells.c cover.c ground.c horizons.c maps.c mesh.c patches.c sight.c snow.c streams.c survey.c)
welkin_shaders(ground_beyond.comp ground_beyond.frag ground_detail.comp ground_halve_traits.comp
    ground_halve_relief.comp ground_mend.comp ground_near_heights.comp ground_near_horizons.comp
    ground_vertices.comp ground_horizons.comp ground_mesh.frag ground_mesh.vert
    ground_eaves.comp ground_lying.comp ground_sastrugi.comp
    ground_noise.comp ground_shade.comp ground_weathered.comp)
