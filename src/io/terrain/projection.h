// Finds where on Earth a map's coordinates lie. Every datum is taken as WGS 84, which is right to some hundreds of
// metres: ample for the sun.
#ifndef IO_TERRAIN_PROJECTION_H
#define IO_TERRAIN_PROJECTION_H

#include <welkin/base.h>

#define DEGREE (3.14159265358979323846 / 180) // in radians
#define LARGEST_PRJ_FILE ((size_t)1 << 20)
#define FOOT_M 0.3048
#define SURVEY_FOOT_M (1200.0 / 3937.0)

typedef enum projection_method {
    UNKNOWN_PROJECTION, // true to scale, at no known place
    GEOGRAPHIC,         // x is longitude and y latitude, in degrees
    TRANSVERSE_MERCATOR,
    MERCATOR, // on a sphere, as web maps are
    LAMBERT_CONIC,
    ALBERS_CONIC,
    LAMBERT_AZIMUTHAL,
} projection_method;

typedef struct projection {
    projection_method method;
    double latitude_deg, longitude_deg; // of the origin
    double false_east_m, false_north_m;
    double scale;            // at the origin
    double parallels_deg[2]; // where a cone is true to scale
    double unit_m;           // of x and y
} projection;

typedef struct map_point {
    double latitude_deg, longitude_deg;       // NaN if unknown
    double east_m_per_unit, north_m_per_unit; // on the ground
} map_point;

map_point wlk_io_locate(const projection *crs, double x, double y);

projection wlk_io_utm_projection(uint32_t zone, bool south);

// These give an unknown projection in metres for what they do not know.
projection wlk_io_epsg_projection(uint32_t code);
projection wlk_io_named_projection(const char *name);

// Names the .prj file beside a grid, in PATH_BYTES. False if that is too long.
bool wlk_io_prj_path(const char *grid_path, char *path);

// Likewise, in either letter case, if there is one.
bool wlk_io_find_prj(const char *grid_path, char *path);

// Reads the .prj file beside a grid. Leaves `crs` alone where there is none, or its text is of no known form.
wlk_status wlk_io_read_prj(const char *grid_path, const wlk_allocator *allocator, projection *crs);

#endif
