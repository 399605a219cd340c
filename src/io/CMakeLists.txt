target_sources(welkin_io_objects PRIVATE
    decimal.c encoding.c files.c identify.c text.c output.c system.c system_output.c png_hooks.c save_file.c
    metar/file.c metar/groups.c metar/report.c metar/sky.c metar/weather.c
    record/csv.c record/draft.c record/epw.c record/epw_precipitation.c record/file.c record/metar.c
    scene/adding.c scene/blockers.c scene/camera.c scene/clouds.c scene/contacts.c scene/definitions.c scene/emitter.c scene/entries.c scene/fields.c scene/fronts.c scene/ground_maps.c scene/list.c scene/paint.c scene/paths.c scene/props.c scene/scene.c scene/timeline.c
    scene/tracks.c scene/tree.c scene/values.c scene/water.c scene/world.c scene/write.c scene/zones.c
    table/csv.c table/marks.c table/table.c table/times.c
    picture/picture.c picture/exr.c picture/hdr.c picture/pfm.c picture/png.c
    terrain/terrain.c terrain/grid.c terrain/voids.c terrain/projection.c terrain/epsg.c terrain/prj.c
    terrain/esri.c terrain/geokeys.c terrain/geotiff.c terrain/hgt.c terrain/png.c terrain/raw.c terrain/tiff_file.c
    terrain/write.c terrain/write_like.c terrain/write_png.c terrain/write_tiff.c)
