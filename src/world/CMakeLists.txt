target_sources(welkin_core_objects PRIVATE air.c commands.c forecast.c lockstep.c picture.c settings.c stepping.c
    systems.c terrain_file.c world.c)
target_sources(welkin_core_objects PRIVATE lockstep_packet.c save.c save_chunk.c save_load.c)
target_sources(welkin_core_objects PRIVATE aurora.c ground_look.c heavens.c plant_look.c sights.c water_look.c)
target_sources(welkin_core_objects PRIVATE cloud_at.c illumination.c land_shadow.c stretches.c transmittance.c)
target_sources(welkin_core_objects PRIVATE fall_look.c shafts.c sound.c wind.c)
add_subdirectory(shelter)
