#include "meshes.h"

#include "cleanup.h"

#include <math.h>
#include <string.h>

static cumulus_mesh mesh_create(uint32_t vertices, uint32_t triangles) {
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    mesh.vertex_count = vertices;
    mesh.index_count = 3 * triangles;
    mesh.positions = scratch(vertices, sizeof(float[3]));
    mesh.indices = scratch(triangles, sizeof(uint32_t[3]));
    return mesh;
}

float *mesh_position(const cumulus_mesh *mesh, uint32_t vertex) {
    return (float *)mesh->positions + (size_t)3 * vertex;
}

uint32_t *mesh_triangle(const cumulus_mesh *mesh, uint32_t triangle) {
    return (uint32_t *)mesh->indices + (size_t)3 * triangle;
}

void mesh_flip(const cumulus_mesh *mesh, uint32_t triangle) {
    uint32_t *corners = mesh_triangle(mesh, triangle);
    const uint32_t first = corners[0];
    corners[0] = corners[1];
    corners[1] = first;
}

static void set_position(const cumulus_mesh *mesh, uint32_t vertex, vector at) {
    memcpy(mesh_position(mesh, vertex), (float[]){(float)at.x, (float)at.y, (float)at.z},
           sizeof(float[3]));
}

static void set_quad(const cumulus_mesh *mesh, uint32_t quad, const uint32_t corners[4]) {
    memcpy(mesh_triangle(mesh, 2 * quad),
           (uint32_t[]){corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]},
           sizeof(uint32_t[6]));
}

/* Turns an arc, which starts at its top, about a vertical axis. */
static cumulus_mesh lathe(vector centre, double ring_radius, double radius, double arc,
                          uint32_t rows, uint32_t columns) {
    const cumulus_mesh mesh = mesh_create((rows + 1) * columns, 2 * rows * columns);
    for (uint32_t vertex = 0; vertex < mesh.vertex_count; ++vertex) {
        const uint32_t row = vertex / columns;
        const double down = fmod(arc * row / rows, 2.0 * PI);
        const double around = 2.0 * PI * (vertex % columns) / columns;
        const double out = ring_radius + radius * sin(down);
        const vector offset = {out * cos(around), radius * cos(down), out * sin(around)};
        set_position(&mesh, vertex, vector_add(centre, offset));
        if (row < rows) {
            const uint32_t beside = row * columns + (vertex + 1) % columns;
            set_quad(&mesh, vertex,
                     (uint32_t[]){vertex, beside, beside + columns, vertex + columns});
        }
    }
    return mesh;
}

cumulus_mesh mesh_torus(double ring_radius, double tube_radius, int sides) {
    return lathe((vector){0, 0, 0}, ring_radius, tube_radius, 2.0 * PI, sides, 2 * sides);
}

cumulus_mesh mesh_ball(vector centre, double radius) {
    return lathe(centre, 0.0, radius, PI, 24, 48);
}

cumulus_mesh mesh_box(vector size) {
    static const uint32_t FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const cumulus_mesh mesh = mesh_create(8, 12);
    for (uint32_t i = 0; i < 8; ++i) {
        set_position(&mesh, i,
                     (vector){size.x * (i & 1 ? 0.5 : -0.5), size.y * (i & 2 ? 0.5 : -0.5),
                              size.z * (i & 4 ? 0.5 : -0.5)});
    }
    for (uint32_t i = 0; i < 6; ++i) {
        set_quad(&mesh, i, FACES[i]);
    }
    return mesh;
}

cumulus_mesh mesh_join(cumulus_mesh first, cumulus_mesh second) {
    const cumulus_mesh both = mesh_create(first.vertex_count + second.vertex_count,
                                          (first.index_count + second.index_count) / 3);
    memcpy(mesh_position(&both, 0), first.positions, first.vertex_count * sizeof(float[3]));
    memcpy(mesh_position(&both, first.vertex_count), second.positions,
           second.vertex_count * sizeof(float[3]));
    uint32_t *indices = mesh_triangle(&both, 0);
    memcpy(indices, first.indices, first.index_count * sizeof *indices);
    for (uint32_t i = 0; i < second.index_count; ++i) {
        indices[first.index_count + i] = first.vertex_count + mesh_triangle(&second, 0)[i];
    }
    return both;
}

cumulus_mesh_cloud plain_mesh_cloud(double cell_size) {
    cumulus_mesh_cloud cloud;
    cumulus_mesh_cloud_init(&cloud, sizeof cloud);
    cloud.cell_size = (float)cell_size;
    cloud.softness = 2.0f;
    cloud.billow_size = 0.0f;
    cloud.wispiness = 0.0f;
    return cloud;
}

cumulus_automaton small_automaton(uint32_t seed) {
    cumulus_automaton automaton;
    cumulus_automaton_init(&automaton, sizeof automaton);
    automaton.seed = seed;
    memcpy(automaton.size, (float[]){384, 256, 384}, sizeof automaton.size);
    automaton.lifetime = 128.0f;
    return automaton;
}
