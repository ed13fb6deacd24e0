from boughs.native.buffers import I16, U32, U64, Workspace


class Sample(Workspace):
    numbers: U32
    signed: I16
    words: U64
    calls: int = 0
