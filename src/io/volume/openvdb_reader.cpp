// The headers of an OpenVDB file. OpenVDB's own io::File takes whatever memory they claim, reads on
// past the end of a truncated file, prints warnings and needs global set-up, so we read them here.
#include "io/volume/openvdb_tree.hpp"

#include <cstring>
#include <memory>

extern "C" {
#include "io/volume/openvdb_reader.h"
}

namespace cml_io {
namespace {

// From the first whose grids each say their own compression. The last added only a type of grid.
constexpr uint32_t oldest_version = 222;
constexpr uint32_t newest_version = 225;

constexpr uint32_t longest_text = 4096; // of a name or a type

struct Listing {
    GridEntry entry;
    std::string unique_name;
    std::string parent; // whose tree it shares
    std::string map;    // the transform's type, if that is not affine
    Transform transform;
    TreeEncoding encoding;
    uint64_t tree_offset;
};

std::string take_text(FileCursor &cursor, uint32_t size) {
    cursor.expect(size);
    if (size > longest_text) {
        refuse_as_corrupt(cursor.where(), "a name is longer than 4096 bytes");
    }
    std::string text(size, '\0');
    cursor.sgetn(text.data(), size);
    return text;
}

std::string take_text(FileCursor &cursor) {
    return take_text(cursor, cursor.take<uint32_t>());
}

void read_metadata(FileCursor &cursor, GridEntry &entry) {
    using Corner = std::array<int32_t, 3>;
    for (auto count = cursor.take<uint32_t>(); count > 0; count--) {
        const std::string key = take_text(cursor);
        take_text(cursor); // its type
        const auto size = cursor.take<uint32_t>();
        if (key == "class") {
            entry.is_level_set = take_text(cursor, size) == "level set";
        } else if ((key == "file_bbox_min" || key == "file_bbox_max") && size == sizeof(Corner)) {
            const auto corner = cursor.take<Corner>();
            (key == "file_bbox_min" ? entry.first : entry.last) = {corner[0], corner[1], corner[2]};
        } else {
            cursor.skip(size);
        }
    }
}

// False if it is not affine. The cursor is then within it.
bool read_transform(FileCursor &cursor, Listing &grid) {
    const std::string map = take_text(cursor);
    Transform &transform = grid.transform = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
    if (map == "AffineMap" || map == "UnitaryMap") {
        for (Vector &column : transform) {
            column = cursor.take<Vector>();
            cursor.take<double>();
        }
        return true;
    }
    const bool does_both = map == "ScaleTranslateMap" || map == "UniformScaleTranslateMap";
    const bool moves = does_both || map == "TranslationMap";
    const bool scales = does_both || map == "ScaleMap" || map == "UniformScaleMap";
    if (moves) {
        transform[3] = cursor.take<Vector>();
    }
    if (scales) {
        for (int axis = 0; axis < 3; axis++) {
            transform[axis][axis] = cursor.take<double>();
        }
        cursor.skip(4 * sizeof(Vector)); // what follows from the scale
    }
    grid.map = moves || scales ? "" : map + " ";
    return moves || scales;
}

bool strip_suffix(std::string &text, const std::string &suffix) {
    const size_t start = text.size() - std::min(text.size(), suffix.size());
    const bool has_it = text.compare(start, suffix.size(), suffix) == 0;
    text.resize(has_it ? start : text.size());
    return has_it;
}

// A type is like Tree_float_5_4_3_HalfFloat.
void read_names(FileCursor &cursor, Listing &grid) {
    std::string &name = grid.entry.name = grid.unique_name = take_text(cursor);
    // Grids of one name get a number after this character. OpenVDB's tools show density[1].
    const size_t mark = name.find('\x1e');
    if (mark != std::string::npos) {
        const std::string number = name.substr(mark + 1);
        name = name.substr(0, mark) + (number == "0" && mark > 0 ? "" : "[" + number + "]");
    }
    std::string &type = grid.entry.type = take_text(cursor);
    grid.encoding.is_stored_as_half = strip_suffix(type, "_HalfFloat");
    if (type.rfind("Tree_", 0) == 0 && strip_suffix(type, "_5_4_3")) {
        type.erase(0, std::strlen("Tree_"));
    }
    grid.encoding.is_double = type == "double";
    grid.parent = take_text(cursor);
}

bool is_scalar(const Listing &grid) {
    return grid.entry.type == "float" || grid.entry.type == "double";
}

// False if the next grid cannot be found: a file that was written as a stream has no offsets, so
// its trees must be read to be passed, or to be found truncated.
bool read_listing(FileCursor &cursor, bool has_offsets, Listing &grid) {
    read_names(cursor, grid);
    const uint64_t end = cursor.take<std::array<uint64_t, 3>>()[2];
    if (has_offsets && end >= cursor.offset()) {
        cursor.expect(end - cursor.offset());
    }
    grid.encoding.compression = cursor.take<uint32_t>();
    read_metadata(cursor, grid.entry);
    const bool is_affine = read_transform(cursor, grid);
    grid.tree_offset = cursor.offset();
    if (has_offsets) {
        if (end < cursor.offset()) {
            refuse_as_corrupt(cursor.where(), "a grid ends before it starts");
        }
        cursor.skip(end - cursor.offset());
        return true;
    }
    if (!is_affine || !grid.parent.empty()) {
        return is_affine;
    }
    if (is_scalar(grid)) {
        read_openvdb_tree(cursor, grid.encoding);
    }
    return is_scalar(grid);
}

void read_signature(FileCursor &cursor) {
    constexpr uint64_t magic = 0x56444220;
    if (cursor.take<uint64_t>() != magic) {
        throw Failure{CML_IO_FAIL(cursor.where(), CUMULUS_ERROR_FILE,
                                  "this is not an OpenVDB file: it does not start with \" BDV\"")};
    }
    const auto version = cursor.take<uint32_t>();
    if (version < oldest_version || version > newest_version) {
        throw Failure{
            CML_IO_FAIL(cursor.where(), CUMULUS_ERROR_UNSUPPORTED,
                        "the file has OpenVDB format version %u; this release reads %u to %u",
                        version, oldest_version, newest_version)};
    }
    cursor.skip(2 * sizeof(uint32_t)); // the version of the library that wrote it
}

std::vector<Listing> list_grids(const cml_io_file &file) {
    constexpr uint64_t uuid_size = 36;
    FileCursor cursor(file, 0);
    read_signature(cursor);
    const bool has_offsets = cursor.take<uint8_t>() != 0;
    cursor.skip(uuid_size);
    GridEntry of_the_file;
    read_metadata(cursor, of_the_file);
    std::vector<Listing> grids;
    bool has_more = true;
    for (auto count = cursor.take<uint32_t>(); count > 0 && has_more; count--) {
        has_more = read_listing(cursor, has_offsets, grids.emplace_back());
        grids.back().entry.hides_others = !has_more && count > 1;
    }
    return grids;
}

SparseGrid load(const cml_io_file &file, const Listing &grid, const Listing &owner) {
    for (const Listing *listing : {&grid, &owner}) {
        if (!listing->map.empty()) {
            throw Failure{CML_IO_FAIL(file.where, CUMULUS_ERROR_UNSUPPORTED,
                                      "grid \"%.80s\" has a %.80stransform, which is not affine; "
                                      "resample it to a plain grid",
                                      listing->entry.name.c_str(), listing->map.c_str())};
        }
    }
    if (!owner.parent.empty()) {
        refuse_as_corrupt(file.where, "a grid shares the tree of one that is not there");
    }
    FileCursor cursor(file, owner.tree_offset);
    SparseGrid loaded = read_openvdb_tree(cursor, owner.encoding);
    loaded.transform = grid.transform;
    return loaded;
}

std::vector<GridEntry> list_entries(const cml_io_file &file) {
    const auto grids = std::make_shared<const std::vector<Listing>>(list_grids(file));
    std::vector<GridEntry> entries;
    for (const Listing &grid : *grids) {
        entries.push_back(grid.entry);
        if (is_scalar(grid)) {
            entries.back().load = [&file, &grid, grids] {
                const auto owner =
                    std::find_if(grids->begin(), grids->end(), [&](const Listing &other) {
                        return !grid.parent.empty() && other.unique_name == grid.parent;
                    });
                return load(file, grid, owner == grids->end() ? grid : *owner);
            };
        }
    }
    return entries;
}

} // namespace
} // namespace cml_io

cumulus_result cml_io_read_openvdb(const cml_io_file *file, const char *name,
                                   cumulus_grid_file *dense) {
    return cml_io::read_sparse_file(*file, cml_io::list_entries, name, *dense);
}
