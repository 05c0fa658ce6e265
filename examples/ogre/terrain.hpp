// Hills around the origin, for Ogre and for the library.
#ifndef OGRE_EXAMPLE_TERRAIN_HPP
#define OGRE_EXAMPLE_TERRAIN_HPP

#include <OgrePrerequisites.h>
#include <cumulus/cumulus.h>

Ogre::ManualObject *make_terrain(Ogre::SceneManager &scene, const Ogre::MaterialPtr &material);

// So that the hills shade the clouds and the air.
cumulus_result give_terrain_to(cumulus_context *context);

#endif
