target_sources(welkin_render_objects PRIVATE
    barriers.c buffer.c device.c draw_state.c image.c pipeline.c record.c state.c timer.c)
