target_sources(welkin_core_objects PRIVATE basin.c checkpoint.c chunk.c depths.c kernels.c queries.c rain.c roofs.c
    round.c sources.c start.c water.c)
target_sources(welkin_core_objects PRIVATE hollows.c rivers.c silt.c skip.c watershed.c)
welkin_grid_kernels(flow_kernels.h)
welkin_grid_kernels(trade_kernels.h)
