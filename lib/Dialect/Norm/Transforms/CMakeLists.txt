add_norm_library(NormTransforms
  AssertShapes.cpp
  AttachTarget.cpp
  BufferizableOpInterfaceImpl.cpp
  Bufferize.cpp
  Candidates.cpp
  CollapseDims.cpp
  CostModel.cpp
  Fuse.cpp
  Generalize.cpp
  GeneralizeElementwise.cpp
  GenericBuilder.cpp
  Geometry.cpp
  HoistBuffers.cpp
  HostFunction.cpp
  IsolateResults.cpp
  Layout.cpp
  Legality.cpp
  LowerViews.cpp
  Problem.cpp
  RemoveReshapes.cpp
  SelectSchedule.cpp
  SeparateReductions.cpp
  Sizes.cpp
  Specialize.cpp
  Split.cpp
  Storage.cpp
  Tile.cpp
  Tiles.cpp
  TilingInterfaceImpl.cpp
  Workspace.cpp

  DEPENDS NormTransformsIncGen
  LINK_LIBS NormDialect
)
