// Every copy of one mesh.
import QtQuick3D
import KartBattle

Model {
    required property Batch batch

    geometry: batch.mesh
    instancing: batch.copies
}
