// Filtered reads of the texture that holds every set's pictures.
#include "billboard/quad_table.glsl"

#pragma resource_set(billboards)
#ifdef GENERAL_MARCH
// The general march is near OpenGL's limit of 16 samplers, so it filters an image by hand.
layout(rgba8) readonly uniform image2D sheet_image;

vec4 sheet_at(vec2 position) {
    ivec2 corner = ivec2(floor(position - 0.5));
    vec2 f = position - 0.5 - vec2(corner);
    return mix(
        mix(imageLoad(sheet_image, corner), imageLoad(sheet_image, corner + ivec2(1, 0)), f.x),
        mix(imageLoad(sheet_image, corner + ivec2(0, 1)),
            imageLoad(sheet_image, corner + ivec2(1, 1)), f.x),
        f.y);
}
#else
uniform sampler2D sheet;

vec4 sheet_at(vec2 position) {
    return textureLod(sheet, position * header.sheet_texel, 0.0);
}
#endif

// Where a point of a picture is in the sheet, kept clear of its neighbours.
vec2 in_cell(vec4 cell, vec2 point) {
    return cell.xy + clamp(point * cell.zw, vec2(0.5), cell.zw - 0.5);
}

// `positions` holds the point in the finer level and in the coarser.
vec4 picture_at(vec4 positions, float coarser_share) {
    vec4 texel = sheet_at(positions.xy);
    if (coarser_share > 0.0) {
        texel = mix(texel, sheet_at(positions.zw), coarser_share);
    }
    return texel;
}
