/* The stars, from shaders/sky/stars.glsl. */
#include "suite.h"

#include "support/kernel.h"

#include <math.h>
#include <stdbool.h>

/* One face of a cube around the sky, given its number, its side in pixels and a shift in pixels.
 * The result is each pixel's irradiance, and its solid angle in alpha. */
static const char FACE[] =
    "vec3 ray = vec3((pixel + given.z * vec2(1.0, 0.6)) * 2.0 / given.y, 1.0);\n"
    "float solid_angle = pow(length(ray), -3.0) * 4.0 / (given.y * given.y);\n"
    "float angle = 2.0 / (given.y * length(ray));\n"
    "int face = int(given.x);\n"
    "ray = normalize(face % 3 == 0 ? ray : (face % 3 == 1 ? ray.yzx : ray.zxy));\n"
    "ray *= face < 3 ? 1.0 : -1.0;\n"
    "return vec4(stars_radiance(ray, angle, 0.0) * solid_angle, solid_angle);\n";

static const texel *draw(int face, int face_side, int side, double shift) {
    return kernel_run("sky/stars.glsl", FACE, side,
                      (float[4]){(float)face, (float)face_side, (float)shift});
}

static double irradiance_of(double magnitude) {
    return pow(10.0, -0.4 * (magnitude + 26.74));
}

static double whole_sky(int side) {
    double sum = 0.0;
    for (int face = 0; face < 6; face++) {
        const texel *sky = draw(face, side, side, 0.0);
        for (int at = 0; at < side * side; at++) {
            sum += texel_luminance(sky[at]);
        }
    }
    return sum;
}

/* All starlight together is near magnitude -6.5. */
START_TEST(starlight_has_its_total_at_any_resolution) {
    const double fine = whole_sky(512);
    ck_assert_double_eq_tol(log10(fine / irradiance_of(-6.5)) * 2.5, 0.0, 0.5);
    for (int side = 16; side <= 256; side *= 2) {
        ck_assert_double_eq_tol(whole_sky(side) / fine, 1.0, 0.03);
    }
}
END_TEST

/* The light within 3 pixels of one, less the glow as it is 4 pixels away. */
static double star_at(const texel *sky, int side, int at) {
    const double glow = fmin(texel_luminance(sky[at - 4]), texel_luminance(sky[at + 4]));
    double sum = 0.0;
    for (int i = 0; i < 49; i++) {
        sum += texel_luminance(sky[at + (i / 7 - 3) * side + i % 7 - 3]) - glow;
    }
    return sum;
}

static bool is_peak(const texel *sky, int side, int at) {
    if (at % side < 4 || at % side >= side - 4 || at / side < 4 || at / side >= side - 4) {
        return false;
    }
    for (int i = 0; i < 49; i++) {
        if (sky[at + (i / 7 - 3) * side + i % 7 - 3].green > sky[at].green) {
            return false;
        }
    }
    return true;
}

/* The real sky has about 170 stars brighter than magnitude 3, and 1600 brighter than 5. */
START_TEST(stars_are_as_many_as_in_the_real_sky_and_of_both_colours) {
    enum { SIDE = 512, FACE_SIDE = 1024 };
    double searched = 0.0;
    int bright = 0;
    int faint = 0;
    int orange = 0;
    int blue = 0;
    for (int face = 0; face < 6; face++) {
        const texel *sky = draw(face, FACE_SIDE, SIDE, 0.0);
        for (int at = 0; at < SIDE * SIDE; at++) {
            searched += sky[at].alpha / (720.0 * DEGREE);
            if (is_peak(sky, SIDE, at) && star_at(sky, SIDE, at) > irradiance_of(5.0)) {
                faint++;
                bright += star_at(sky, SIDE, at) > irradiance_of(3.0);
                orange += sky[at].red > 1.4f * sky[at].blue;
                blue += sky[at].blue > 1.4f * sky[at].red;
            }
        }
    }
    ck_assert_double_eq_tol(bright / searched, 170.0, 50.0);
    ck_assert_double_eq_tol(faint / searched, 1600.0, 300.0);
    ck_assert_int_gt(orange, faint / 5);
    ck_assert_int_gt(blue, faint / 5);
}
END_TEST

START_TEST(no_star_twinkles_as_the_camera_turns) {
    enum { SIDE = 256, FACE_SIDE = 1024, MOST_STARS = 200 };
    int places[MOST_STARS];
    double fluxes[MOST_STARS];
    int count = 0;
    const texel *sky = draw(_i, FACE_SIDE, SIDE, 0.0);
    for (int at = 0; at < SIDE * SIDE && count < MOST_STARS; at++) {
        if (is_peak(sky, SIDE, at) && star_at(sky, SIDE, at) > irradiance_of(4.5)) {
            places[count] = at;
            fluxes[count++] = star_at(sky, SIDE, at);
        }
    }
    ck_assert_int_gt(count, 4);
    for (int step = 1; step <= 4; step++) {
        sky = draw(_i, FACE_SIDE, SIDE, 0.15 * step);
        double change = 0.0;
        for (int i = 0; i < count; i++) {
            change += fabs(star_at(sky, SIDE, places[i]) / fluxes[i] - 1.0);
        }
        ck_assert_double_lt(change / count, 0.02);
    }
}
END_TEST

static double glow_at(double right_ascension, double declination) {
    static const char body[] =
        "vec3 ray = vec3(cos(given.y) * vec2(cos(given.x), sin(given.x)), sin(given.y));\n"
        "return vec4(stars_radiance(normalize(ray + vec3(pixel, 0.0) * 0.03), 0.1, 0.0), 0.0);\n";
    const float given[4] = {(float)(right_ascension * DEGREE), (float)(declination * DEGREE)};
    const texel *sky = kernel_run("sky/stars.glsl", body, 8, given);
    double sum = 0.0;
    for (int at = 0; at < 64; at++) {
        sum += texel_luminance(sky[at]);
    }
    return sum;
}

START_TEST(the_milky_way_runs_from_sagittarius_through_cygnus) {
    const double sagittarius = glow_at(266.4, -28.9);
    const double cygnus = glow_at(305.6, 40.3);
    const double coma_berenices = glow_at(192.9, 27.1);
    ck_assert_double_gt(sagittarius, 1.5 * cygnus);
    ck_assert_double_gt(cygnus, 2.5 * coma_berenices);
}
END_TEST

void add_star_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "stars");
    tcase_add_test(group, starlight_has_its_total_at_any_resolution);
    tcase_add_test(group, stars_are_as_many_as_in_the_real_sky_and_of_both_colours);
    tcase_add_loop_test(group, no_star_twinkles_as_the_camera_turns, 0, 6);
    tcase_add_test(group, the_milky_way_runs_from_sagittarius_through_cygnus);
}
