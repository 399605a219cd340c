target_sources(welkin_render_objects PRIVATE average.c clouds.c draw.c shadows.c sunlit.c)
welkin_shaders(cloud_bounds.comp cloud_layer.comp cloud_march.comp cloud_march_clear.comp cloud_march_joined.comp
    cloud_march_joined_clear.comp cloud_resolve.comp cloud_shadow.comp cloud_trace.comp)
