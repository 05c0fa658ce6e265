#include "io/volume/sparse_grid.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

extern "C" {
#include "io/text.h"
#include "io/volume/dense_grid.h"
}

namespace cml_io {

void fail_as_corrupt(cml_io_location where, const char *cause) {
    throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the file is corrupt: %s", cause)};
}

namespace {

using Entries = std::vector<GridEntry>;
// The grids that fill one channel together, as the tiles of a large simulation do.
using Parts = std::vector<const GridEntry *>;

constexpr std::array<const char *, CML_IO_NUBIS_CHANNELS> nubis_names = {
    "dimensional_profile", "detail_type", "density_scale"};

// Names each grid as OpenVDB's tools do: density, density[1], and [0] for one that has no name.
std::vector<std::string> unique_names(const Entries &entries) {
    std::map<std::string, int> counts;
    std::vector<std::string> names;
    for (const GridEntry &entry : entries) {
        const int number = counts[entry.name]++;
        const bool is_plain = number == 0 && !entry.name.empty();
        names.push_back(entry.name + (is_plain ? "" : "[" + std::to_string(number) + "]"));
    }
    return names;
}

// An exact match is preferred to one in another letter case.
const GridEntry *find(const Entries &entries, const char *name) {
    const std::vector<std::string> names = unique_names(entries);
    auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        found = std::find_if(names.begin(), names.end(),
                             [&](auto &other) { return cml_io_iequals(other.c_str(), name); });
    }
    return found == names.end() ? nullptr : &entries[found - names.begin()];
}

// `first`, and the later grids of its name that can hold densities.
Parts namesakes(const Entries &entries, const GridEntry &first) {
    Parts parts = {&first};
    for (const GridEntry &entry : entries) {
        if (&entry > &first && !entry.name.empty() && entry.name == first.name && entry.load &&
            !entry.is_level_set) {
            parts.push_back(&entry);
        }
    }
    return parts;
}

Parts find_default(const Entries &entries) {
    for (const char *name : {nubis_names[CML_IO_PROFILE], "density"}) {
        if (const GridEntry *entry = find(entries, name)) {
            return namesakes(entries, *entry);
        }
    }
    const auto is_scalar = [](const GridEntry &entry) { return entry.load != nullptr; };
    const auto scalar = std::find_if(entries.begin(), entries.end(), is_scalar);
    const Parts parts = namesakes(entries, scalar == entries.end() ? entries[0] : *scalar);
    const size_t scalars = std::count_if(entries.begin(), entries.end(), is_scalar);
    const bool is_clear = parts.size() == scalars || entries.size() == 1;
    return is_clear && !entries.back().hides_others ? parts : Parts{};
}

Parts choose(cml_io_location where, const Entries &entries, const char *name) {
    if (entries.empty()) {
        throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the file holds no grid")};
    }
    Parts parts = name ? Parts{find(entries, name)} : find_default(entries);
    if (!parts.empty() && parts[0]) {
        return parts;
    }
    CML_IO_REPORT(where, "no grid is named \"%.80s\"", name ? name : "density");
    if (entries.back().hides_others) {
        cml_io_report_more(where,
                           " before \"%.80s\", past which a file that was written as a stream "
                           "cannot be searched; save it again as a plain file, or",
                           entries.back().name.c_str());
    }
    cml_io_report_more(where, "%s set grid to one of", entries.back().hides_others ? "" : ";");
    for (const std::string &choice : unique_names(entries)) {
        cml_io_report_more(where, " \"%.80s\"", choice.c_str());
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

std::vector<SparseGrid> load(cml_io_location where, const Entries &entries, const Parts &parts) {
    std::vector<SparseGrid> grids;
    for (const GridEntry *part : parts) {
        grids.push_back(load(where, *part));
        if (grids.back().transform != grids[0].transform && grids.size() > 1) {
            CML_IO_REPORT(where,
                          "%zu grids are named \"%.80s\", and their transforms differ; make a "
                          "cloud of each, with grid set to one of",
                          parts.size(), part->name.c_str());
            const std::vector<std::string> names = unique_names(entries);
            for (const GridEntry *each : parts) {
                cml_io_report_more(where, " \"%.80s\"", names[each - entries.data()].c_str());
            }
            throw Failure{CUMULUS_ERROR_INVALID_ARGUMENT};
        }
    }
    return grids;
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
    // A sheared voxel's volume over that of a box with its edges. A flat one has about 1e-16.
    constexpr double flattest_voxel = 1e-9;
    const Vector edges = {length(transform[0]), length(transform[1]), length(transform[2])};
    const double fullness = std::abs(determinant(transform)) / (edges[0] * edges[1] * edges[2]);
    if (!(fullness > flattest_voxel) || !std::isfinite(length(transform[3]))) {
        fail_as_corrupt(where, "the grid's transform is singular or not finite");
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

// Writes the part of a voxel or a tile that lies in `bounds`.
void write_cube(const Bounds &bounds, const Index &corner, int64_t side, float value, bool adds,
                float *values) {
    const Index cells = bounds.cells();
    Index from;
    Index to;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t start = corner[axis] - bounds.first[axis];
        from[axis] = std::clamp<int64_t>(start, 0, cells[axis]);
        to[axis] = std::clamp<int64_t>(start + side, 0, cells[axis]);
    }
    for (int64_t z = from[2]; z < to[2] && from[0] < to[0]; z++) {
        for (int64_t y = from[1]; y < to[1]; y++) {
            float *row = values + (z * cells[1] + y) * cells[0];
            std::for_each(row + from[0], row + to[0],
                          [&](float &cell) { cell = adds ? cell + value : value; });
        }
    }
}

// Overlapping densities or profiles add up. The other channels start from their background.
void fill(cml_io_location where, const std::vector<SparseGrid> &grids, const Bounds &bounds,
          int channel, cumulus_grid_file &dense) {
    require(cml_io_dense_grid_allocate(where, channel, &dense));
    auto *values = static_cast<float *>(dense.channels[channel]);
    const bool adds = channel == CML_IO_PROFILE;
    if (!adds) {
        std::fill_n(values, cml_io_dense_grid_count(&dense), grids[0].background);
    }
    for (const SparseGrid &grid : grids) {
        grid.walk([&](const Index &corner, int64_t side, float value) {
            write_cube(bounds, corner, side, value, adds, values);
        });
    }
    require(cml_io_dense_grid_check_values(where, &dense, channel, bounds.first.data()));
}

Bounds active_bounds(cml_io_location where, const Parts &parts,
                     const std::vector<SparseGrid> &grids) {
    Bounds bounds;
    for (size_t i = 0; i < grids.size(); i++) {
        // NanoVDB's builder leaves a fog volume with the background of the level set it came from.
        if (grids[i].background != 0.0F && !parts[i]->is_fog) {
            throw Failure{
                CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                            "grid \"%.80s\" has a background other than 0, so it has no edge; "
                            "convert it to a fog volume",
                            parts[i]->name.c_str())};
        }
        grids[i].walk(
            [&](const Index &corner, int64_t side, float) { bounds.include(corner, side); });
    }
    if (bounds.first[0] > bounds.end[0]) {
        bounds.include({0, 0, 0}, 1);
    }
    return bounds;
}

void read_grids(cml_io_location where, const Entries &entries, const char *name,
                cumulus_grid_file &dense) {
    const Parts parts = choose(where, entries, name);
    const bool is_nubis = cml_io_iequals(parts[0]->name.c_str(), nubis_names[CML_IO_PROFILE]);
    dense.grid.kind = is_nubis ? CUMULUS_GRID_NUBIS : CUMULUS_GRID_DENSITY;
    for (const GridEntry *part : parts) {
        check_stated_box(where, *part);
    }
    std::vector<SparseGrid> grids = load(where, entries, parts);
    const Transform transform = grids[0].transform;
    const Bounds bounds = active_bounds(where, parts, grids);
    place_cells(where, transform, bounds.first, dense.grid);
    require(cml_io_dense_grid_set_cells(where, bounds.cells().data(), &dense));
    fill(where, grids, bounds, CML_IO_PROFILE, dense);

    // With a grid chosen by name, each other channel takes the grid of the same number.
    const std::string number =
        unique_names(entries)[parts[0] - entries.data()].substr(parts[0]->name.size());
    for (int channel = CML_IO_DETAIL_TYPE; is_nubis && channel < CML_IO_NUBIS_CHANNELS; channel++) {
        if (const GridEntry *entry = find(entries, (nubis_names[channel] + number).c_str())) {
            grids =
                load(where, entries, parts.size() > 1 ? namesakes(entries, *entry) : Parts{entry});
            if (grids[0].transform != transform) {
                throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                                          "grid \"%.80s\" has another transform than \"%.80s\"; "
                                          "resample it to match",
                                          entry->name.c_str(), parts[0]->name.c_str())};
            }
            fill(where, grids, bounds, channel, dense);
        }
    }
}

} // namespace

cumulus_result read_sparse_file(const cml_io_file &file, Lister list, const char *name,
                                cumulus_grid_file &dense) {
    return guarded(file.where, "the file is corrupt",
                   [&] { read_grids(file.where, list(file), name, dense); });
}

} // namespace cml_io
