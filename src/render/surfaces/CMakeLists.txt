target_sources(welkin_render_objects PRIVATE lamps.c mantle_maps.c roofs.c scene.c surfaces.c weathering.c)
welkin_shaders(mantle_cells.comp surface_coat.comp surface_hail.comp surface_layer.comp surface_scene.comp)
