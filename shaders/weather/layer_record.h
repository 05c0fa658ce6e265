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

// The ways in which a layer's cloud is laid out, each in the file of its name. Every kernel of the
// weather is built once for each, as FORM.
#define FORM_HEAP 0
#define FORM_SHEET 1
#define FORM_STORM 2
#define FORM_CIRRUS 3

#define MAP_NONE 0
#define MAP_FLAT 1      // in a flat world
#define MAP_AZIMUTHAL 2 // on a globe, around its anchor
#define MAP_GLOBAL 3    // equirectangular
#define MAP_STORMS 4    // the placed storms stand for one

#define MAX_STORMS 16
// A placed storm's anvil ends within this many of its radii from the tower.
#define ANVIL_REACH 2.4F

// The noise's lattice has whole coordinates, this many to the metre, which wrap at 2^32. So it is
// exact however far the wind has carried a layer.
#define LATTICE_UNITS_PER_M 3

// The synoptic field; see synoptic.glsl, and src/weather/synoptic.c, which must agree with it.
#define SYNOPTIC_SHIFT 22 // the side of its largest squares is 2^this units: 1,400 km
#define SYNOPTIC_OCTAVES 6
#define SYNOPTIC_FALLOFF 0.72F // of the weight, from each octave to the next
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

// The thermals' octaves: three that cluster the clouds, then the clouds and what frays them.
#define THERMAL_OCTAVES 9
#define CLOUD_OCTAVE 3

// Cloud leans over no more than this many of the finest cells in height.
#define MOST_LEAN_CELLS 40.0F

struct octave_record {
    vec4 turned;  // see random_fields
    vec2 weights; // in `fine` and in `broad`
    float vigour_weight;
    int shift;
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

// What the layer's type decides. A shift gives a length of 2^shift units.
struct form_record {
    int form;
    int cloud_shift;  // the usual spacing of the largest clouds, or of patches
    int bubble_shift; // that of the largest bubbles. The billows repeat after twice this.
    int cell_shift;   // that of a sheet's cells

    float cell_m; // of the finest cascade
    float row_m;
    int is_fog; // a sheet that is even inside
    float detail;

    float ramp_m;
    float billow_m; // how far billows move the surface
    float sag_m;    // and the base
    float growth;   // a heap's height for a thermal of 1, over the thickness

    float decay;       // a sheet is wispy all over at 1; the density of the faintest cirrus
    float cell_weight; // of a sheet's cells in its field; of the tails in cirrus
    float roll_weight; // of a sheet's rolls
    // As shares: a closed deck's least depth; the density at a heap's base; a cirrus veil's
    // profile.
    float least_depth;

    // The first two are for sheets.
    float edge_rate;    // ramps for each unit by which its field exceeds the threshold
    float most_profile; // under 1, the detail noise cuts right through it
    float most_meander_m;
    float far_fill; // see slab

    int far_samples; // that a ray takes as it crosses the layer's shell
    float padding;
    vec2 rises; // see field/volume_record.h
};

// A placed storm at one moment of its life.
struct storm_record {
    ivec3 position; // in the clouds' lattice, at sea level
    float tower_radius_m;
    vec3 ahead; // a unit vector in that lattice
    float anvil_radius_m;
    vec3 random; // from -1 to 1
    float shear;

    float base_m; // an altitude
    float thickness_m;
    float density;
    float precipitation; // mm/h

    // From 0 to 1: how far the tower has grown, and the anvil.
    float size;
    float spread;
    vec2 padding;
};

struct layer_record {
    WEATHER_RECORD(lattice_record) clouds;   // which the wind carries
    WEATHER_RECORD(lattice_record) synoptic; // which is fixed to the planet
    WEATHER_RECORD(map_record) map;
    WEATHER_RECORD(form_record) type;
    WEATHER_RECORD(octave_record) octaves[THERMAL_OCTAVES];
    vec4 synoptic_turned[SYNOPTIC_OCTAVES]; // see random_fields
    // From the level frame, with the height over the base for Y, to the finest cascade's detail
    // noise.
    vec4 noise_rows[3];

    vec3 across; // its part along the ground is at right angles to the wind, and to its right
    float coverage;
    vec3 anchor;
    float variety;
    vec3 north; // of the planet's axis; 0 in a flat world
    float radius_m;
    ivec3 rise; // of the air through the cloud, in units
    int is_on_globe;

    float base_m; // an altitude
    float thickness_m;
    float extinction_per_m;
    float sink; // see src/weather/coverage_fit.h

    float life_phase; // from 0 to 1 over the cycle of every cloud's life
    float synoptic_phase;
    float street_weight;
    float clustering;

    float size; // in octaves
    float raggedness;
    float shear;
    int storm_count;

    vec2 threshold_fit;  // its gain and its offset
    float precipitation; // mm/h
    float evaporation_per_m;
    vec3 wind_across; // the local up, crossed with this, is the wind that slants the precipitation
    float padding;

    WEATHER_RECORD(storm_record) storms[MAX_STORMS];
};

#endif
