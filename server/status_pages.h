// What the server answers over plain HTTP.
#pragma once

#include "server/commons.h"

namespace kb {

struct Page {
    QByteArray status = "200 OK";
    QByteArray type = "text/plain; charset=utf-8";
    QByteArray body;
};

Page statusPage(const QByteArray& path, const Commons& commons);

// The reason is in the status line too, which is all that some clients show.
Page refusalPage(int code, const QByteArray& reason);

} // namespace kb
