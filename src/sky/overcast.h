#ifndef CML_SKY_OVERCAST_H
#define CML_SKY_OVERCAST_H

// A deck of cloud, as the air under it feels it. All zero for none.
typedef struct cml_overcast {
    float cover; // the share of the sky that it hides
    float base_m;
    float top_m;
    float diffuse_transmittance; // of the part that hides it
} cml_overcast;

#endif
