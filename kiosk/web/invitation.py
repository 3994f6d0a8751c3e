"""An address as a code that a phone's camera can scan."""

from functools import lru_cache

from kiosk.ui.figures import QrCode


def private_qr_code(url: str) -> QrCode:
    import segno

    return QrCode(tuple(map(bytes, segno.make_qr(url).matrix_iter(border=3))))


qr_code = lru_cache(maxsize=4)(private_qr_code)  # for an address that holds no token
