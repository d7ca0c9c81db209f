name: cart
scope:
  include:
    - "**"
