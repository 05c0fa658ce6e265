// One layer of weather at one time, as the kernels see it. C (with cglm's types) and GLSL both
// include this. Positions are metres in a "level frame", whose origin is at sea level with Y up.
#ifndef CML_WEATHER_LAYER_RECORD_H
#define CML_WEATHER_LAYER_RECORD_H

// Only C wants the keyword.
#ifdef __STDC_VERSION__
#define WEATHER_RECORD(name) struct name
#else
#define WEATHER_RECORD(name) name
#endif

// The ways in which a layer's cloud is laid out, each in the file of its name.
#define FORM_HEAP 0
#define FORM_SHEET 1
#define FORM_STORM 2
#define FORM_CIRRUS 3

#define MAP_NONE 0
#define MAP_FLAT 1      // in a flat world
#define MAP_AZIMUTHAL 2 // on a globe, around its anchor
#define MAP_GLOBAL 3    // equirectangular

// The noise's lattice has whole coordinates, this many to the metre, which wrap at 2^32. So it is
// exact however far the wind has carried a layer.
#define LATTICE_UNITS_PER_M 3

// The synoptic field; see synoptic.glsl, and src/weather/synoptic.c, which must agree with it.
#define SYNOPTIC_SHIFT 22 // the side of its largest squares is 2^this units: 1,400 km
#define SYNOPTIC_OCTAVES 6
#define SYNOPTIC_FALLOFF 0.72F // of the weight, from each octave to the next
#define SYNOPTIC_PACE 10.0F    // cycles of the largest, for each of synoptic_phase
#define CYCLONE_SHIFT 23       // cyclones lie on a lattice 2,800 km apart
#define CYCLONE_TWIST 4.5F     // radians, at the centre of the strongest
#define FRONT_WIDTH 0.45F      // in standard deviations of the largest octave
#define FRONT_WEIGHT 0.6F
// The weather is as asked within this distance of the anchor. Its variety grows over a fringe
// around that, whose width follows one octave, or it would show from orbit as a disc.
#define AS_ASKED_M 50e3F
#define FRINGE_M 500e3F
#define FRINGE_OCTAVE 2
#define FRINGE_UNEVENNESS 0.7F
// The field's standard deviation beyond it, against 1 for the clouds'.
#define SYNOPTIC_STRENGTH 1.5F

// The thermals' octaves: two that cluster the clouds, then the clouds and what frays them.
#define THERMAL_OCTAVES 7
#define CLOUD_OCTAVE 2

struct octave_record {
    int shift; // from the largest clouds' spacing
    float fine_weight;
    float broad_weight;
    float pace; // cycles for each of life_phase
};

// From the level frame to a lattice.
struct lattice_record {
    vec4 rows[3]; // a rotation, times LATTICE_UNITS_PER_M
    ivec3 origin;
    int seed;
};

struct map_record {
    // For a flat map, the first two give texture coordinates. Otherwise they turn a direction into
    // the frame of the anchor or of the planet.
    vec4 rows[3];
    vec4 from_arc; // for MAP_AZIMUTHAL: texture coordinates for each radian (xy), and at 0 (zw)
    int kind;
    int has_shape; // its other channels hold the base, the top and the density
    float texel_m;
    float last_level; // the coarsest mip level that is read
};

// What the layer's type decides; src/weather/kinds.h explains each.
struct form_record {
    int form;
    int cloud_shift;  // the largest clouds are about 2^cloud_shift units apart
    int billow_shift; // the billows repeat after 2^billow_shift units
    int far_samples;

    float ramp_m;
    float billow_m;
    float growth;
    float decay;

    float cell_m; // of the finest cascade
    float row_m;
    float sharpness;
    float detail;
};

struct layer_record {
    WEATHER_RECORD(lattice_record) clouds;   // which the wind carries
    WEATHER_RECORD(lattice_record) synoptic; // which is fixed to the planet
    WEATHER_RECORD(map_record) map;
    WEATHER_RECORD(form_record) type;
    WEATHER_RECORD(octave_record) octaves[THERMAL_OCTAVES];
    // From the level frame, with the height over the base for Y, to the finest cascade's detail
    // noise.
    vec4 noise_rows[3];

    vec3 across; // its part along the ground is at right angles to the wind, and to its right
    float coverage;
    vec3 anchor;
    float variety;
    vec3 north; // of the planet's axis; 0 in a flat world
    float radius_m;
    vec3 rise; // of the billows, in their periods
    int is_on_globe;

    float base_m; // an altitude
    float thickness_m;
    float extinction_per_m;
    float base_sink; // in shares of the thickness; see cml_layer_slab

    float life_phase; // from 0 to 1 over the cycle of every cloud's life
    float synoptic_phase;
    vec2 padding;
};

#endif
