// Which volume, and which part of it, a work group has. One dispatch serves many volumes.
#include "light/region_record.h"

layout(std430) readonly buffer region_table {
    region_list_record region_list;
    region_record regions[];
};

region_record region;
// Groups that are left over at the end of the dispatch lie beyond the last region's own in z.
ivec3 group_in_region;

// Every invocation calls this, first thing in main.
void find_region() {
    int group = int(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    int low = 0;
    for (int count = region_list.count; count > 1; count -= count / 2) {
        low += regions[low + count / 2].first_group <= group ? count / 2 : 0;
    }
    region = regions[low];
    group -= region.first_group;
    group_in_region = ivec3(group % region.groups.x, group / region.groups.x % region.groups.y,
                            group / (region.groups.x * region.groups.y));
    group_in_region.z += region.first_slab;
}
