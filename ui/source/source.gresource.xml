<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/deltagrind/Deltagrind/source">
    <file>listing-view.ui</file>
    <file>source-pane.ui</file>
    <file>source.css</file>
    <file>menus.ui</file>
  </gresource>
</gresources>
