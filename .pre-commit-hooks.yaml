# The Python package installs the command, and pre-commit cannot build a Cargo workspace.
- id: ptxkit-check
  name: ptxkit check
  description: Check PTX as ptxas would.
  entry: ptxkit check
  language: python
  files: \.ptx$
  require_serial: true

- id: ptxkit-fmt
  name: ptxkit fmt
  description: Format PTX, changing only whitespace.
  entry: ptxkit fmt --write
  language: python
  files: \.ptx$
