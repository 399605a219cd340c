target_sources(welkin_core_objects PRIVATE chunk.c cover.c edit.c sample.c scan.c slab.c stale.c tops.c volume.c voxels.c)
