#include "globe.h"

cumulus_context_desc globe_desc(cumulus_world kind, double latitude, double longitude) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.world = kind;
    desc.ellipsoid = CUMULUS_ELLIPSOID_WGS84;
    desc.latitude = latitude * DEGREE;
    desc.longitude = longitude * DEGREE;
    return desc;
}

void open_globe(cumulus_world kind, double latitude, double longitude) {
    const cumulus_context_desc desc = globe_desc(kind, latitude, longitude);
    world_open(&desc);
}

cumulus_place place_at(double latitude, double longitude, double altitude) {
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    assert_ok(cumulus_place_from_geodetic(world(), latitude * DEGREE, longitude * DEGREE, altitude,
                                          &place));
    return place;
}

cumulus_place place_of(vector position) {
    cumulus_place place;
    cumulus_place_init(&place, sizeof place);
    assert_ok(cumulus_place_from_position(
        world(), (const double[]){position.x, position.y, position.z}, &place));
    return place;
}

vector vector_of(const double values[3]) {
    return (vector){values[0], values[1], values[2]};
}
