vec3 key_light_at(vec3 world) { return frame.irradiance[0].rgb; }
void ambient_at(vec3 world, out vec3 sky, out vec3 ground) { sky = frame.sky; ground = frame.ground; }
void haze_before(ivec2 pixel, vec3 direction, float distance_m, out vec3 in_scattered, out vec3 transmittance) {
 transmittance = exp(-distance_m*vec3(6e-6,12e-6,25e-6)); in_scattered=(1.0-transmittance)*vec3(.5,.55,.6);}
