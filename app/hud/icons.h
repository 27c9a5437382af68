// The HUD's small pictures, drawn from outlines at any size.
#pragma once

#include "sim/world.h"

#include <QImage>

namespace kb {

QString iconOf(Item item);
QString iconOf(Weapon weapon);
// A team's shape, or its flag.
QString iconOf(Team team, bool flag = false);

// Empty for a name that is not known.
QImage drawIcon(const QString& name, int size);

} // namespace kb
