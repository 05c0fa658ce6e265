#include "io/metar/globe.h"

#include <math.h>

static const double GREATEST_WIND_SPEED = 1000.0;

cml_io_globe cml_io_globe_of(const cumulus_context *context, const cumulus_atmosphere *atmosphere) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    cumulus_context_get(context, &desc);
    cumulus_atmosphere_desc air;
    cumulus_atmosphere_desc_init(&air, sizeof air);
    cumulus_atmosphere_get(atmosphere, &air); /* with none, it keeps the defaults */
    return (cml_io_globe){desc.world != CUMULUS_WORLD_FLAT, desc.latitude, desc.longitude,
                          air.planet_radius};
}

void cml_io_map_place(const cml_io_globe *globe, const cumulus_place *found, double place[2]) {
    const double latitude = found->latitude;
    const double outward = cos(latitude) * cos(found->longitude - globe->longitude);
    const double east = cos(latitude) * sin(found->longitude - globe->longitude);
    const double south = sin(globe->latitude) * outward - cos(globe->latitude) * sin(latitude);
    const double up = cos(globe->latitude) * outward + sin(globe->latitude) * sin(latitude);
    const double arc = globe->radius_m * atan2(hypot(east, south), up);
    const double bearing = atan2(south, east);
    place[0] = arc * cos(bearing);
    place[1] = arc * sin(bearing);
}

static void cross(const double a[3], const double b[3], double product[3]) {
    for (int i = 0; i < 3; i++) {
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

/* A layer turns about an axis that is level at the anchor. The turn that carries the field along a
 * great circle has another, so a spin about the field's own vertical is added, which does not move
 * it. No such spin helps a quarter of the way round the planet, and within about a degree of that
 * circle it is more than a layer may have. Vectors are in the anchor's east, up and south. */
void cml_io_wind_to_anchor(const cml_io_globe *globe, const double place[2], double wind[3]) {
    const double arc = hypot(place[0], place[1]) / globe->radius_m;
    if (!globe->is_on_globe || arc == 0.0) {
        return;
    }
    const double bearing = atan2(place[1], place[0]);
    const double up[3] = {sin(arc) * cos(bearing), cos(arc), sin(arc) * sin(bearing)};
    const double pole[3] = {0.0, sin(globe->latitude), -cos(globe->latitude)};
    double east[3];
    double south[3];
    cross(pole, up, east);
    cross(east, up, south);
    const double length = fmax(hypot(east[0], hypot(east[1], east[2])), 1e-12);
    double axis[3]; /* as long as the speed */
    for (int i = 0; i < 3; i++) {
        axis[i] = (wind[2] * east[i] - wind[0] * south[i]) / length;
    }
    const double most = fmax(0.999 * GREATEST_WIND_SPEED - hypot(wind[0], wind[2]), 0.0);
    const double spin = fmin(fmax(-axis[1] / up[1], -most), most);
    wind[0] = -(axis[2] + spin * up[2]);
    wind[2] = axis[0] + spin * up[0];
}
