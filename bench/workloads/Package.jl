# Precompiling this gives an image like that of a package of middling size.
module Package

using Dates, LinearAlgebra, Markdown, Printf, Random, Serialization, TOML

function numerics(::Type{T})::Nothing where {T}
    matrix = rand(T, 5, 5)
    show(devnull, MIME("text/plain"), matrix' * matrix - I)
    sort!(vec(real(exp(qr(matrix) \ matrix))))
    return nothing
end

function formats()::Nothing
    settings = TOML.parse("when = 2001-02-03T04:05:06\n[limits]\nsizes = [1, 2.5]\n")
    TOML.print(devnull, settings)
    print(devnull, Dates.format(DateTime("03.02.2001", "d.m.y") + Month(1), "U yyyy"))
    print(devnull, Markdown.html(Markdown.parse("## Title\n- item\n")), @sprintf("%d: %s %.3f", 1, "one", 1.0))
    buffer = IOBuffer()
    serialize(buffer, Dict(:name => "x", :seen => Set([2])))
    deserialize(seekstart(buffer))
    return nothing
end

foreach(numerics, (Float32, Float64, ComplexF64))
formats()

end
