#include "io/volume/sparse_grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <new>

extern "C" {
#include "io/text.h"
#include "io/volume/dense_grid.h"
}

namespace cml_io {

void require(cumulus_result result) {
    if (result != CUMULUS_OK) {
        throw Failure{result};
    }
}

void refuse_as_corrupt(cml_io_location where, const char *cause) {
    throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the file is corrupt: %s", cause)};
}

namespace {

using Entries = std::vector<GridEntry>;

constexpr std::array<const char *, CML_IO_NUBIS_CHANNELS> nubis_names = {
    "dimensional_profile", "detail_type", "density_scale"};

// In its own letter case if there is one, else in any.
const GridEntry *find(const Entries &entries, const char *name) {
    const GridEntry *found = nullptr;
    for (const GridEntry &entry : entries) {
        if (entry.name == name) {
            return &entry;
        }
        found = !found && cml_io_iequals(entry.name.c_str(), name) ? &entry : found;
    }
    return found;
}

const GridEntry *find_default(const Entries &entries) {
    for (const char *name : {nubis_names[CML_IO_PROFILE], "density"}) {
        if (const GridEntry *entry = find(entries, name)) {
            return entry;
        }
    }
    if (entries.back().hides_others) {
        return nullptr;
    }
    const auto is_scalar = [](const GridEntry &entry) { return entry.load != nullptr; };
    if (std::count_if(entries.begin(), entries.end(), is_scalar) == 1) {
        return &*std::find_if(entries.begin(), entries.end(), is_scalar);
    }
    return entries.size() == 1 ? entries.data() : nullptr;
}

const GridEntry &choose(cml_io_location where, const Entries &entries, const char *name) {
    if (entries.empty()) {
        throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the file holds no grid")};
    }
    if (const GridEntry *entry = name ? find(entries, name) : find_default(entries)) {
        return *entry;
    }
    cml_io_report(where, "no grid is named \"%.80s\"", name ? name : "density");
    if (entries.back().hides_others) {
        cml_io_report_more(where,
                           " before \"%.80s\", past which a file that was written as a stream "
                           "cannot be searched; save it again as a plain file, or",
                           entries.back().name.c_str());
    } else {
        cml_io_report_more(where, ";");
    }
    cml_io_report_more(where, " set grid to one of");
    for (const GridEntry &entry : entries) {
        cml_io_report_more(where, " \"%.80s\"", entry.name.c_str());
    }
    throw Failure{CUMULUS_ERROR_INVALID_ARGUMENT};
}

struct Bounds {
    Index first = {INT64_MAX, INT64_MAX, INT64_MAX};
    Index end = {INT64_MIN, INT64_MIN, INT64_MIN};

    void include(const Index &corner, int64_t side) {
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = std::min(first[axis], corner[axis]);
            end[axis] = std::max(end[axis], corner[axis] + side);
        }
    }
    Index cells() const {
        return {end[0] - first[0], end[1] - first[1], end[2] - first[2]};
    }
};

void check_stated_box(cml_io_location where, const GridEntry &entry) {
    const Index &last = entry.last;
    const Index cells = Bounds{entry.first, {last[0] + 1, last[1] + 1, last[2] + 1}}.cells();
    if (*std::min_element(cells.begin(), cells.end()) > 0) {
        require(cml_io_dense_grid_check_cells(where, cells.data()));
    }
}

SparseGrid load(cml_io_location where, const GridEntry &entry) {
    if (!entry.load) {
        throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                                  "grid \"%.80s\" holds %.80s values; export it as a float grid",
                                  entry.name.c_str(), entry.type.c_str())};
    }
    if (entry.is_level_set) {
        throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                                  "grid \"%.80s\" is a level set, which holds distances and not "
                                  "densities; convert it to a fog volume",
                                  entry.name.c_str())};
    }
    return entry.load();
}

double length(const Vector &vector) {
    return std::hypot(vector[0], vector[1], vector[2]);
}

double determinant(const Transform &transform) {
    double sum = 0.0;
    for (int i = 0; i < 3; i++) {
        sum += transform[0][i] * (transform[1][(i + 1) % 3] * transform[2][(i + 2) % 3] -
                                  transform[1][(i + 2) % 3] * transform[2][(i + 1) % 3]);
    }
    return sum;
}

// A VDB has a voxel's value at its integer index. We have it at the centre of a cell, so the corner
// of our first cell is at index `first` - 1/2.
void place_cells(cml_io_location where, const Transform &transform, const Index &first,
                 cumulus_grid &grid) {
    // The share of a box's volume that the sheared voxel keeps; rounding leaves 1e-16 of a flat
    // one.
    constexpr double flattest_voxel = 1e-9;
    const Vector edges = {length(transform[0]), length(transform[1]), length(transform[2])};
    const double fullness = std::abs(determinant(transform)) / (edges[0] * edges[1] * edges[2]);
    if (!(fullness > flattest_voxel) || !std::isfinite(length(transform[3]))) {
        refuse_as_corrupt(where, "the grid's transform is singular or not finite");
    }
    grid.cell_size = *std::min_element(edges.begin(), edges.end());
    if (grid.cell_size < CML_IO_MIN_CELL_SIZE || grid.cell_size > CML_IO_MAX_CELL_SIZE) {
        throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT,
                                  "the grid's voxel size is not within 1e-6 to 1e6 metres")};
    }
    for (int row = 0; row < 3; row++) {
        double corner = transform[3][row];
        for (int column = 0; column < 3; column++) {
            grid.local_from_grid[4 * column + row] = transform[column][row] / grid.cell_size;
            corner += transform[column][row] * (static_cast<double>(first[column]) - 0.5);
        }
        grid.local_from_grid[12 + row] = corner;
    }
}

// With the part of a grid that lies in `bounds`.
void fill(cml_io_location where, const SparseGrid &grid, const Bounds &bounds, int channel,
          cumulus_grid_file &dense) {
    require(cml_io_dense_grid_allocate(where, channel, &dense));
    auto *values = static_cast<float *>(dense.channels[channel]);
    if (grid.background != 0.0F) {
        std::fill_n(values, cml_io_dense_grid_count(&dense), grid.background);
    }
    const Index cells = bounds.cells();
    grid.walk([&](const Index &corner, int64_t side, float value) {
        Index from;
        Index to;
        for (int axis = 0; axis < 3; axis++) {
            const int64_t start = corner[axis] - bounds.first[axis];
            from[axis] = std::clamp<int64_t>(start, 0, cells[axis]);
            to[axis] = std::clamp<int64_t>(start + side, 0, cells[axis]);
            if (from[axis] == to[axis]) {
                return;
            }
        }
        for (int64_t z = from[2]; z < to[2]; z++) {
            for (int64_t y = from[1]; y < to[1]; y++) {
                float *row = values + (z * cells[1] + y) * cells[0];
                std::fill(row + from[0], row + to[0], value);
            }
        }
    });
    require(cml_io_dense_grid_check_values(where, &dense, channel, bounds.first.data()));
}

// Returns the box that it takes.
Bounds fill_first(cml_io_location where, const GridEntry &entry, const SparseGrid &grid,
                  cumulus_grid_file &dense) {
    if (grid.background != 0.0F) {
        throw Failure{
            CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                        "grid \"%.80s\" has a background other than 0, so it has no edge; "
                        "convert it to a fog volume",
                        entry.name.c_str())};
    }
    Bounds bounds;
    grid.walk([&](const Index &corner, int64_t side, float) { bounds.include(corner, side); });
    if (bounds.first[0] > bounds.end[0]) {
        bounds.include({0, 0, 0}, 1);
    }
    place_cells(where, grid.transform, bounds.first, dense.grid);
    require(cml_io_dense_grid_set_cells(where, bounds.cells().data(), &dense));
    fill(where, grid, bounds, CML_IO_PROFILE, dense);
    return bounds;
}

void read_grids(cml_io_location where, const Entries &entries, const char *name,
                cumulus_grid_file &dense) {
    const GridEntry &entry = choose(where, entries, name);
    const bool is_nubis = cml_io_iequals(entry.name.c_str(), nubis_names[CML_IO_PROFILE]);
    dense.grid.kind = is_nubis ? CUMULUS_GRID_NUBIS : CUMULUS_GRID_DENSITY;
    check_stated_box(where, entry);
    SparseGrid grid = load(where, entry);
    const Transform transform = grid.transform;
    const Bounds bounds = fill_first(where, entry, grid, dense);

    for (int channel = CML_IO_DETAIL_TYPE; is_nubis && channel < CML_IO_NUBIS_CHANNELS; channel++) {
        if (const GridEntry *trait = find(entries, nubis_names[channel])) {
            grid = load(where, *trait);
            if (grid.transform != transform) {
                throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                                          "grid \"%.80s\" has another transform than \"%.80s\"; "
                                          "resample it to match",
                                          trait->name.c_str(), entry.name.c_str())};
            }
            fill(where, grid, bounds, channel, dense);
        }
    }
}

} // namespace

cumulus_result read_sparse_file(const cml_io_file &file, Lister list, const char *name,
                                cumulus_grid_file &dense) {
    try {
        read_grids(file.where, list(file), name, dense);
        return CUMULUS_OK;
    } catch (const Failure &failure) {
        return failure.result;
    } catch (const std::bad_alloc &) {
        return CML_IO_FAIL_MEMORY(file.where);
    } catch (const std::exception &failure) {
        return CML_IO_FAIL(file.where, CUMULUS_ERROR_FILE, "the file is corrupt: %.400s",
                           failure.what());
    }
}

} // namespace cml_io
