target_sources(welkin_core_objects PRIVATE
    calls.c chunk.c imprints.c press.c queries.c rim.c site.c slump.c soil.c stroke.c sweep.c tiles.c trails.c wear.c)
