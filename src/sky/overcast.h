#ifndef CML_SKY_OVERCAST_H
#define CML_SKY_OVERCAST_H

// The weather reduced to one uniform layer (a deck), which shades the air below. All zero for none.
typedef struct cml_overcast {
    float cover; // the share of the sky that it hides
    float base_m;
    float top_m;
    float diffuse_transmittance; // of the cloudy part
} cml_overcast;

#endif
