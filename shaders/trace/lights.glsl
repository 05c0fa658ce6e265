// Picks one light for a vertex, with odds that follow its brightness there.
#include "light/lamp.glsl"
#include "sky/air.glsl"
#include "sky/air_source.glsl"
#include "trace/scattering.glsl"

// A connection may turn into a spot's cone from outside it, so there the odds are only this much
// lower.
const float ODDS_OUTSIDE_CONE = 0.05;

struct light_choice {
    int lamp;      // negative for the sun or the moon
    vec3 to_light; // of length 1
    // The sun's or the moon's irradiance, or a lamp's colour, over the probability of the choice.
    // It is 0 if nothing shines.
    vec3 weight;
};

// Weighted reservoir sampling with one random number, which is stretched back to 0..1 each time.
struct reservoir {
    float pick;
    float total_odds;
    float chosen_odds;
};

bool is_chosen(inout reservoir draw, float odds) {
    if (!(odds > 0.0)) {
        return false;
    }
    draw.total_odds += odds;
    float share = odds / draw.total_odds;
    bool is_taken = draw.pick < share;
    draw.pick = min(is_taken ? draw.pick / share : (draw.pick - share) / (1.0 - share), 0.9999999);
    draw.chosen_odds = is_taken ? odds : draw.chosen_odds;
    return is_taken;
}

// Roughly its irradiance over its colour, and never 0.
float lamp_odds(lamp_record lamp, vec3 to_lamp, float distance_m) {
    if (lamp.type == LAMP_DIRECTIONAL) {
        return 1.0;
    }
    float cone =
        lamp.type == LAMP_SPOT ? max(spot_profile(lamp, -to_lamp, 0.0), ODDS_OUTSIDE_CONE) : 1.0;
    float size_squared = lamp.type == LAMP_AREA ? dot(lamp.half_size_m, lamp.half_size_m) : 0.0;
    float ranges = min(distance_m / lamp.range_m, 1e4);
    return cone /
           ((distance_m * distance_m + size_squared) * (1.0 + ranges * ranges * ranges * ranges));
}

light_choice choose_light(vec3 world) {
    reservoir draw = reservoir(random(), 0.0, 1.0);
    light_choice choice = light_choice(-1, lighting.to_sun, vec3(0.0));
    float disc_radius = 0.0;
    if (planet.has_atmosphere != 0) {
        air_point here = air_point_at(planet.eye_altitude_m, world);
        for (int body = shining_bodies().x; body < shining_bodies().y; body++) {
            vec3 irradiance =
                daylight.irradiance[body].rgb * beam_share(here, daylight.to_body[body]);
            bool is_key = dot(daylight.to_body[body].xyz, lighting.to_sun) > 0.9999;
            irradiance *= is_key ? terrain_visibility(world) : 1.0;
            if (is_chosen(draw, max_of(irradiance))) {
                choice = light_choice(-1, daylight.to_body[body].xyz, irradiance);
                disc_radius = daylight.to_body[body].w;
            }
        }
    } else if (is_chosen(draw, max_of(key_light_at(world)))) {
        choice.weight = key_light_at(world);
    }
    for (int index = 0; index < lighting.lamp_count; index++) {
        lamp_record lamp = lamps[index];
        vec3 offset = lamp.position - world;
        float distance_m = max(length(offset), 1e-6);
        vec3 to_lamp = lamp.type == LAMP_DIRECTIONAL ? -lamp.axis : offset / distance_m;
        vec3 colour = lamp.colour * lighting.exposure;
        if (is_chosen(draw, max_of(colour) * lamp_odds(lamp, to_lamp, distance_m))) {
            choice = light_choice(index, to_lamp, colour);
            disc_radius = 0.0;
        }
    }
    if (disc_radius > 0.0) {
        float cosine = 1.0 - 0.5 * disc_radius * disc_radius * random();
        choice.to_light = deflected(choice.to_light, cosine, random());
    }
    choice.weight *= draw.total_odds / draw.chosen_odds;
    return choice;
}
